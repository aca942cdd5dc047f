#version 450
// A loop that never comes round is a block.
//! optimize = true
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    do {
        if (n > 0) break;
        color = vec4(1.0);
    } while (false);
}

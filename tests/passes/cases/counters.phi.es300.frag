#version 450
// A counter that is a phi, and counts down.
//! optimize = true
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    for (int i = n; i > 0; i -= 2) color += float(i);
}

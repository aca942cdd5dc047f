#version 450
// An inlined return sets a flag, leaves the loop and tests the flag.
//! optimize = true
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };
float first(float x) {
    for (int i = 0; i < n; i++) {
        if (x > float(i)) return x;
    }
    return 0.0;
}

void main() {
    color = vec4(first(uv.x));
}

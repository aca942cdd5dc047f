#version 450
//! es100: wide-integers
//! es300:
//! sksl: wide-integers
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    color = vec4(n * int(uv.x));
}

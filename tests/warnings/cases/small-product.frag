#version 450
//! es100:
//! sksl:
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    color = vec4(clamp(n, 0, 255) * clamp(int(uv.x), 0, 255), n * 4, 0.0, 1.0);
}

#version 450
// A counted loop.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    for (int i = 0; i < n; i++) color += uv.x;
}

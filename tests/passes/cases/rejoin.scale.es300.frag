#version 450
// Each component by itself.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(uv.x * 3.0 + 1.0, uv.y * 3.0 + 1.0, 0.0, 1.0);
}

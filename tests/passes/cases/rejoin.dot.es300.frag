#version 450
// A sum of the products of components.
//! optimize = true
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    float k = uv.x * uv.x + uv.y * uv.y;
    color = vec4(uv.x / k, uv.y / k, 0.0, 1.0);
}

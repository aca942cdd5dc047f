#version 450
// A dot product, spelt out.
//! optimize = true
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    float k = uv.x * uv.x + uv.y * uv.y;
    color.xy = vec2(uv.x / k, uv.y / k);
}

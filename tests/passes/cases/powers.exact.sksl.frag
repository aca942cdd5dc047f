#version 450
// A product, a power of two, and a power that stays.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(pow(uv.x, 3.0), pow(4.0, uv.y), pow(uv.x, 2.2), 1.0);
}

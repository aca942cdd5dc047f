#version 450
// `!(a < b)` is not `a >= b`.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    while (color.x < uv.x) color.x += 1.0;
}

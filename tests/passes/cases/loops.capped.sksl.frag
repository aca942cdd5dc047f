#version 450
// No bound can be proved.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    float x = uv.x;
    while (x < 1.0) x *= 2.0;
    color = vec4(x);
}

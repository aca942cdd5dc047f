#version 450
// A load cannot move past a store.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    float x = uv.x;
    float old = x++;
    color = vec4(x, old, 0.0, 1.0);
}

#version 450
// An array is copied by a loop.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    float a[8], b[8];
    a[1] = uv.x;
    b = a;
    color = vec4(b[1]);
}

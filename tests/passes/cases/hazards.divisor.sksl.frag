#version 450
// Skia would find the zero.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    float none = 0.0;
    color = vec4(uv.x / none);
}

#version 450
// Skia would drop the cast.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(int(uv.x < 0.5 ? 0.5 : 2.5));
}

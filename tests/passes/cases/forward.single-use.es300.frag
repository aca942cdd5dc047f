#version 450
// Values with one use move into it.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(sin(uv.x) * 0.5 + 0.5);
}

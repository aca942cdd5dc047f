#version 450
// `x != x` is not false.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(uv.x != uv.x);
}

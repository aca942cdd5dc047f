#version 450
// An `inout` argument is copied there and back.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void halve(inout float x) { x *= 0.5; }

void main() {
    float x = uv.x;
    halve(x);
    color = vec4(x);
}

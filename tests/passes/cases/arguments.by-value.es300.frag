#version 450
// An argument goes through a `param` copy.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
float halved(float x) { return x * 0.5; }

void main() {
    color = vec4(halved(uv.x));
}

#version 450
// A discard in a function raises a flag.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void cut(float x) { if (x < 0.5) discard; }

void main() {
    cut(uv.x);
    color = vec4(1.0);
}

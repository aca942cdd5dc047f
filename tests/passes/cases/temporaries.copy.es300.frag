#version 450
// An argument that was computed in a branch of its own.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
float sum(float a, float b) { return a + b; }

void main() {
    color = vec4(sum(uv.x, uv.y > 0.0 ? sin(uv.y) : 1.0));
}

#version 450
// An array is returned through a parameter.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
float[2] pair() { return float[](uv.x, uv.y); }

void main() {
    color = vec4(pair()[1]);
}

#version 450
// The result of a call, with two uses, that goes into a variable.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

float wave() {
    return sin(uv.x);
}

void main() {
    float y;
    color.x = y = wave();
    color.y = y;
}

#version 450
// A value with two uses that goes into a variable.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    float y;
    color.x = y = sin(uv.x);
    color.y = y;
}

#version 450
// A value and the phi that it goes to.
//! optimize = true
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    float x = uv.x;
    while (x < 4.0) {
        x *= x;
        color += x;
    }
}

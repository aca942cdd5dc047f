#version 450
// A function that takes a derivative serves the neighbour too.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
float slope(float x) { return dFdy(x); }

void main() {
    color = vec4(slope(uv.y));
}

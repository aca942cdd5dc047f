#version 450
// `FragCoord` is the position.
layout(location = 0) out vec4 color;

void main() {
    color = gl_FragCoord;
}

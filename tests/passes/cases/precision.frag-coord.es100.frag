#version 450
// `gl_FragCoord` would make the product medium.
layout(location = 0) out vec4 color;

void main() {
    color = fract(gl_FragCoord * 217.0);
}

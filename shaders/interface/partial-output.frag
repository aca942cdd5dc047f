#version 450
// An output that is written in part, read back, and on one path not written at all.
//! red = [0, 102, 102, 102]

layout(location = 0) out vec4 color;

void main() {
    if (gl_FragCoord.x < 1.0) return;
    color.ga = vec2(0.2, 1.0);
    color.r = 2.0 * color.g;
}

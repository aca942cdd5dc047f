#version 450
// The position in red and green, under a straight alpha.
//! pixels = [{ at = [1, 0], is = [96, 32, 200, 128] }]

layout(location = 0) out vec4 color;

void main() {
    color = vec4(gl_FragCoord.xy / 4.0, 200.0 / 255.0, 0.5);
    if (gl_FragCoord.x > 3.0) return;
    color.a = 128.0 / 255.0;
}

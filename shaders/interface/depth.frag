#version 450
// The depth buffer is cleared to 0.75, so the last column fails the test. Skia has none.
//! inexact = ["sksl", "sksl300"]
//! red = [255, 255, 255, 0]

layout(location = 0) out vec4 color;

void main() {
    color = vec4(1.0);
    gl_FragDepth = gl_FragCoord.x / 4.0;
}

#version 450
// What SPIR-V leaves undefined and GPUs agree on. In the first column, red is NaN and green has a negative base.
//! pixels = [{ at = [3, 0], is = [128, 36, 0, 255] }]

layout(location = 0) out vec4 color;

void main() {
    float x = gl_FragCoord.x - 2.5;
    color = vec4(0.502 * sqrt(x), pow(0.375 * x, 2.0), 0.0, 1.0);
}

#version 450
// A GPU stores NaN as 0, and takes 0 / x to be 0. Skia's CPU back end does neither by itself.
//! inputs = { divisor = 0 }
//! pixels = [{ at = [0, 0], is = [0, 128, 0, 255] }]

layout(binding = 0) uniform Inputs {
    float divisor;
};
layout(location = 0) out vec4 color;

void main() {
    color = vec4(0.0 / 0.0, 0.5 + 0.0 / divisor, 0.0, 1.0);
}

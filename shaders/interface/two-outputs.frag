#version 450
// Colour outputs with a gap between their locations.
//! pixels = [{ at = [1, 0], is = [96, 32, 0, 255] }, { at = [1, 0], output = 2, is = [0, 51, 96, 204] }]

layout(location = 0) in vec2 uv;
layout(location = 2) out vec4 glow;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(uv, 0.0, 1.0);
    glow = vec4(0.0, 0.2, color.r, 0.8);
}

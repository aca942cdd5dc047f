#version 450
// Linked with clip-space.vert: the height in red, and the depth in green.
//! pixels = [{ at = [0, 0], is = [32, 159, 0, 255] }]

layout(location = 0) in float height;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(height, gl_FragCoord.z, 0.0, 1.0);
}

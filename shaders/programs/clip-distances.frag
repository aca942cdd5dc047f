#version 450
// Linked with clip-distances.vert.
//! red = [0, 255, 255, 0]
//! pixels = [{ at = [1, 2], is = [255, 255, 255, 255] }, { at = [1, 3], is = [0, 0, 0, 0] }]

layout(location = 0) out vec4 color;

void main() {
    color = vec4(1.0);
}

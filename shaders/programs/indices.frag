#version 450
// Linked with indices.vert.
//! instances = 3
//! red = [30, 30, 20, 10]

layout(location = 0) flat in int instance;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(float(10 * instance + 10) / 255.0, 0.0, 0.0, 1.0);
}

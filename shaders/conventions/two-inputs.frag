#version 450
// Shows what feeds each of two inputs.
//! inputs = { second = [3.2, 1.6] }
//! pixels = [{ at = [1, 0], is = [96, 32, 204, 255] }]

layout(location = 0) in vec2 first;
layout(location = 1) in vec2 second;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(first, second.x / 4.0, 1.0);
}

#version 450
// A dividend that may be of any size, and one that a float holds.
layout(binding = 0) uniform Frame { int count; };
layout(location = 0) out vec4 color;

void main() {
    color = vec4(count / 3, clamp(count, 0, 99) / 3, 0.0, 1.0);
}

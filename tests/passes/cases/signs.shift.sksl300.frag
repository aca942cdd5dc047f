#version 450
// A signed count for an unsigned number.
layout(binding = 0) uniform Frame { uint bits; int count; };
layout(location = 0) out vec4 color;

void main() {
    color = vec4(bits >> count);
}

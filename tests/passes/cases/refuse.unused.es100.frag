#version 450
// What is lacking and never used is dropped.
layout(location = 0) out vec4 color;
layout(binding = 0) uniform usampler2D ids;

void main() {
    color = vec4(1.0);
}

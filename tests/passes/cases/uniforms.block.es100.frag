#version 450
// A block becomes plain uniforms.
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Look { vec4 tint; float gain; };

void main() {
    color = tint * gain;
}

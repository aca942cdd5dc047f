#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Look { vec2 center; float time; };
layout(binding = 1) uniform sampler1D palette;

void main() {
    float wave = 0.5 + 0.5 * sin(24.0 * distance(uv, center) - 2.0 * time);
    color = texture(palette, wave);
}

#version 450
layout(location = 0) in vec4 base;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Look { vec4 tint; vec3 glow; float gain; vec4 ramp[2]; } look;
layout(binding = 1) uniform sampler2DArray pages;

void main() {
    color = base * look.tint * look.gain + look.ramp[1] + texture(pages, look.glow);
}

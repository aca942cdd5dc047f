#version 450
layout(location = 0) out vec4 color;

layout(binding = 0) uniform Settings { vec4 palette[8]; };

void main() {
    float t = 7.0 * fract(length(gl_FragCoord.xy) / 200.0);
    int stop = int(t);
    color = mix(palette[stop], palette[stop + 1], fract(t));
}

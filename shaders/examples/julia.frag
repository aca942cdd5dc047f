#version 310 es
// A Julia set: an open-ended loop whose counter is read afterwards, and a palette indexed at run time.
//! optimize = true
//! reference = "source"
//! inputs = { resolution = [48, 48], time = 2 }
precision highp float;
precision highp int;

layout(binding = 0) uniform Frame {
    vec2 resolution;
    float time;
};
layout(location = 0) out vec4 fragColor;

const vec3 PALETTE[5] = vec3[5](
    vec3(0.02, 0.03, 0.12), vec3(0.10, 0.25, 0.55), vec3(0.35, 0.75, 0.85), vec3(1.0, 0.95, 0.8), vec3(0.95, 0.5, 0.1));

vec3 palette(float t) {
    int stop = int(t);
    return mix(PALETTE[min(stop, 4)], PALETTE[min(stop + 1, 4)], smoothstep(0.0, 1.0, fract(t)));
}

void main() {
    vec2 z = 1.35 * (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
    vec2 c = vec2(-0.5, 0.57) + 0.01 * vec2(cos(time), sin(time));
    int limit = 40 + int(resolution.y) / 4;

    int n = 0;
    while (n < limit && dot(z, z) < 256.0) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        n++;
    }

    float escape = n == limit ? float(n) : float(n) + 1.0 - log2(0.5 * log2(dot(z, z)));
    fragColor = vec4(palette(4.5 * pow(max(escape, 0.01) / float(limit), 0.75)), 1.0);
}

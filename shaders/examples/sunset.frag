#version 310 es
// Mountain ridges in an ordered dither: a Bayer matrix from interleaved bits, and a float loop.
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

float bayer(uvec2 pixel) {
    uint rank = 0u;
    for (uint bit = 0u; bit < 3u; bit++) {
        uvec2 b = (pixel >> bit) & 1u;
        rank = rank << 2 | (b.x ^ b.y) << 1 | b.y;
    }
    return (float(rank) + 0.5) / 64.0;
}

float ridge(float x, float seed) {
    float h = 0.0;
    for (float frequency = 1.0; frequency < 20.0; frequency *= 2.1) {
        h += (0.5 - abs(sin(x * frequency + seed * frequency))) / frequency;
    }
    return h;
}

float[2] lightAndSun(vec2 p) {
    float fromSun = distance(p, vec2(0.3, 0.3));
    for (float depth = 0.0; depth < 1.0; depth += 0.25) {
        float top = -0.68 + depth + (0.2 - 0.08 * depth) * ridge((1.0 + depth) * p.x + 0.05 * time, 9.0 * depth + 2.0);
        if (p.y < top) return float[](0.55 * depth + 0.4 * min(top - p.y, 0.4), 0.0);
    }
    return float[](0.85 - 0.5 * p.y + 0.25 * exp(-3.0 * fromSun), 1.0 - smoothstep(0.22, 0.235, fromSun));
}

void main() {
    const vec3 INKS[7] = vec3[](vec3(0.06, 0.05, 0.16), vec3(0.19, 0.11, 0.33), vec3(0.42, 0.16, 0.43),
        vec3(0.72, 0.24, 0.42), vec3(0.95, 0.44, 0.36), vec3(1.0, 0.72, 0.42), vec3(1.0, 0.95, 0.76));

    vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y * vec2(1.0, -1.0);
    float[2] seen = lightAndSun(p);
    float level = 6.0 * max(seen[0], seen[1]) + bayer(uvec2(gl_FragCoord.xy));
    fragColor = vec4(INKS[clamp(int(trunc(level)), 0, 6)], 1.0);
}

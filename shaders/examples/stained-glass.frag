#version 310 es
// Voronoi panes: neighbours kept in an array, a vector integer hash, and a switch for the colours.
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

uvec3 hash(uvec3 v) {
    v = v * 747796405u + 2891336453u;
    v += v.yzx * v.zxy;
    v ^= v >> 16u;
    v += v.yzx * v.zxy;
    return v;
}

vec3 glass(uint kind) {
    switch (kind % 6u) {
        case 0u: return vec3(0.85, 0.10, 0.15);
        case 1u: return vec3(1.00, 0.62, 0.08);
        case 2u: return vec3(0.05, 0.60, 0.50);
        case 3u:
        case 4u: return vec3(0.08, 0.30, 0.85);
        default: return vec3(0.50, 0.18, 0.70);
    }
}

void main() {
    vec2 screen = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
    vec2 p = 3.0 * screen + 20.0;

    vec2 sites[9];
    uint kinds[9];
    int nearest = 0;
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        uvec3 bits = hash(uvec3(ivec2(p) + offset, 11));
        vec2 phase = vec2(bits.xy >> 20u) * (6.2832 / 4096.0);
        sites[i] = vec2(offset) + 0.5 + 0.38 * sin(phase + 0.4 * time) - fract(p);
        kinds[i] = bits.z >> 8u;
        if (dot(sites[i], sites[i]) < dot(sites[nearest], sites[nearest])) nearest = i;
    }

    float edge = 8.0;
    for (int i = 0; i < 9; i++) {
        if (i == nearest) continue;
        edge = min(edge, dot(0.5 * (sites[i] + sites[nearest]), normalize(sites[i] - sites[nearest])));
    }

    float sun = exp(-1.2 * length(screen - vec2(-0.3, -0.4)));
    vec3 color = glass(kinds[nearest]) * (0.45 + 1.1 * sun + 0.9 * edge) + 0.5 * sun * sun;
    fragColor = vec4(mix(vec3(0.04), color, smoothstep(0.025, 0.06, edge)), 1.0);
}

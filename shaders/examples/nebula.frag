#version 310 es
// Domain-warped value noise and stars, both from a 32-bit integer hash.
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

uint hash(uvec2 cell) {
    uint h = cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u;
    h ^= h >> 15;
    h *= 0x2c1b3c6du;
    return h ^ (h >> 13);
}

float random(ivec2 cell) {
    return float(hash(uvec2(cell))) / float(0xffffffffu);
}

float noise(vec2 p) {
    ivec2 cell = ivec2(floor(p));
    vec2 f = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(random(cell), random(cell + ivec2(1, 0)), f.x),
               mix(random(cell + ivec2(0, 1)), random(cell + 1), f.x), f.y);
}

float fbm(vec2 p, int octaves) {
    float sum = 0.0, weight = 0.5;
    while (octaves-- > 0) {
        sum += weight * noise(p);
        p = mat2(1.6, 1.2, -1.2, 1.6) * p + 7.0;
        weight *= 0.5;
    }
    return sum;
}

vec3 stars(vec2 p) {
    uint bits = hash(uvec2(ivec2(floor(p))));
    vec4 star = vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
    float glow = 1.0 - smoothstep(0.0, 0.2 * star.z * star.z + 0.01, distance(fract(p), 0.2 + 0.6 * star.xy));
    return glow * glow * mix(vec3(1.0, 0.8, 0.6), vec3(0.6, 0.8, 1.0), star.w);
}

void main() {
    vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
    vec2 warp = vec2(fbm(1.3 * p + 0.1 * time, 3), fbm(1.3 * p + vec2(5.2, -3.7), 3));
    float gas = fbm(1.5 * p + 2.5 * warp, 6);

    vec3 color = mix(vec3(0.9, 0.15, 0.45), vec3(0.05, 0.45, 1.0), smoothstep(0.25, 0.65, warp.x));
    color = vec3(0.01, 0.01, 0.04) + 4.0 * gas * gas * gas * color;
    color += vec3(1.0, 0.7, 0.35) * smoothstep(0.5, 0.85, gas) * 1.5;
    color *= 1.0 - 0.35 * dot(p, p);
    fragColor = vec4(1.0 - exp(-1.4 * color - 2.0 * stars(9.0 * p)), 1.0);
}

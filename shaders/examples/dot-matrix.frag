#version 310 es
// A dot-matrix sign: a bitmap font packed in unsigned integers, read with run-time shifts.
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

// Five columns by six rows, the top left dot in the highest of 30 bits.
const uint S = 0x1f07043eu, P = 0x3d18fa10u, V = 0x2318a944u, TWO = 0x3c11111fu, L = 0x2108421fu, HEART = 0x15fffdc4u;
const uint TEXT[] = uint[](S, P, V, TWO, S, L);

bool lit(ivec2 led) {
    ivec2 at = led - ivec2(2, 4);
    if (any(lessThan(at, ivec2(0))) || any(greaterThanEqual(at, ivec2(18, 14)))) return false;
    ivec2 letter = at / ivec2(6, 7), inside = at % ivec2(6, 7);
    if (inside.x == 5 || inside.y == 6) return false;

    uint glyph = int(time) % 8 == 7 ? HEART : TEXT[3 * letter.y + letter.x];
    uint row = glyph >> 5 * (5 - inside.y);
    return (row & (16u >> inside.x)) != 0u;
}

void main() {
    vec2 p = (gl_FragCoord.xy - 0.5 * resolution) / resolution.y * 21.0 + 10.5;
    ivec2 led = ivec2(floor(p));
    vec3 tint = 0.6 + 0.4 * cos(0.16 * (p.x + p.y) + time + vec3(0.0, 2.1, 4.2));

    float glow = 0.0;
    for (int y = led.y - 1; y <= led.y + 1; y++) {
        for (int x = led.x - 1; x <= led.x + 1; x++) {
            if (lit(ivec2(x, y))) glow += 1.0 - smoothstep(0.0, 1.5, distance(p, vec2(x, y) + 0.5));
        }
    }

    float bulb = 1.0 - smoothstep(0.28, 0.42, length(fract(p) - 0.5));
    fragColor = vec4(0.02 + 0.28 * glow * tint + bulb * (lit(led) ? 0.6 * tint + 0.2 : vec3(0.07)), 1.0);
}

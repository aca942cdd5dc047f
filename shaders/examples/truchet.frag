#version 310 es
// Woven Truchet ribbons, turned by a signed integer hash and antialiased with fwidth inside a function.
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

int scramble(ivec2 tile) {
    int n = tile.x * 374761393 + tile.y * 668265263;
    n = (n ^ (n >> 13)) * 1274126177;
    return n ^ (n >> 16);
}

void paint(inout vec3 canvas, vec3 ink, float distance, float pixel) {
    canvas = mix(ink, canvas, smoothstep(-pixel, pixel, distance));
}

float pixelSize(vec2 p) {
    return 0.5 * length(fwidth(p));
}

void ribbon(inout vec3 canvas, float across, vec3 ink, float pixel) {
    float d = abs(across);
    canvas *= 0.45 + 0.55 * smoothstep(0.12, 0.32, d);
    paint(canvas, vec3(0.08, 0.06, 0.12), d - 0.18, pixel);
    paint(canvas, ink * (1.05 - 9.0 * d * d), d - 0.145, pixel);
    paint(canvas, vec3(1.0, 0.96, 0.85), d - 0.02, pixel);
}

void main() {
    vec2 screen = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
    vec2 p = mat2(2.3, 0.9, -0.9, 2.3) * screen * (1.0 + 0.12 * dot(screen, screen)) + 0.1 * time;
    float pixel = pixelSize(p);

    int bits = scramble(ivec2(floor(p)));
    vec2 q = fract(p) - 0.5;
    if ((bits & 16) != 0) q = vec2(q.y, -q.x);

    bool crossing = abs(bits >> 8) % 3 == 0;
    vec2 strands = crossing ? q : vec2(length(q - 0.5), length(q + 0.5)) - 0.5;
    vec3 ink = 0.62 + 0.38 * cos(1.1 * screen.x + 0.8 * screen.y + vec3(0.0, 1.4, 2.8) + 5.6);

    vec3 color = vec3(0.13, 0.17, 0.3);
    for (int i = 0; i < 2; i++) ribbon(color, strands[i], ink, pixel);
    fragColor = vec4(color, 1.0);
}

#version 310 es
// A relief map: bands from a colour table, with contour lines one pixel wide through fwidth.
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

const vec3 BANDS[] = vec3[](
    vec3(0.10, 0.24, 0.42), vec3(0.16, 0.38, 0.56), vec3(0.36, 0.62, 0.72), vec3(0.90, 0.86, 0.66),
    vec3(0.58, 0.74, 0.46), vec3(0.36, 0.58, 0.38), vec3(0.62, 0.52, 0.38), vec3(0.95, 0.94, 0.90));

float height(vec2 p) {
    float h = 0.0, amplitude = 0.26;
    for (int octave = 0; octave < 4; octave++) {
        p += 0.35 * sin(1.3 * p.yx + 0.2 * time);
        h += amplitude * sin(p.x) * cos(p.y);
        p = mat2(1.5, 1.1, -1.1, 1.5) * p + 1.7;
        amplitude *= 0.48;
    }
    return 0.47 + 1.35 * h;
}

float isoline(float value, float pixels) {
    return 1.0 - smoothstep(0.0, pixels * fwidth(value) + 1e-4, abs(value - round(value)));
}

void main() {
    // The scale is fixed, so a larger window shows more of the map.
    vec2 p = (gl_FragCoord.xy - 0.5 * resolution) / 256.0;
    float level = height(3.0 * p) * float(BANDS.length());

    int nearest = int(round(level));
    vec3 below = BANDS[clamp(nearest - 1, 0, BANDS.length() - 1)];
    vec3 above = BANDS[clamp(nearest, 0, BANDS.length() - 1)];
    vec3 color = mix(below, above, clamp((level - float(nearest)) / (fwidth(level) + 1e-4) + 0.5, 0.0, 1.0));

    vec2 slope = vec2(dFdx(level), dFdy(level)) * 512.0;
    color *= 1.0 + 0.0025 * (slope.x + slope.y) * smoothstep(2.8, 3.4, level);
    color *= 1.0 - 0.4 * isoline(level, 1.1) - 0.1 * isoline(2.0 * level, 0.8);
    fragColor = vec4(color, 1.0);
}

#version 450
// Medium and high precision together, with a medium-precision local array.
//! inputs = { tint = [0.2, 0.4, 0.8], big = 100000 }
//! pixels = [{ at = [0, 0], is = [204, 102, 51, 255] }]

precision highp float;
precision highp int;

layout(binding = 0) uniform Settings {
    mediump vec3 tint;
    highp int big;
};
layout(location = 0) out mediump vec4 color;

mediump float halved(mediump float x) { return 0.5 * x; }

void main() {
    mediump float reversed[3];
    for (int i = 0; i < 3; i++) reversed[2 - i] = halved(2.0 * tint[i]);
    color = vec4(reversed[0], reversed[1], reversed[2], big + 1 - big);
}

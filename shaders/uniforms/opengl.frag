#version 450
// The OpenGL flavour: plain uniforms, one of them a struct and one with an initialiser.
//! opengl = true
//! inputs = { tint = { rgb = [0.2, 0.4, 0.8], on = 1 }, weights = [0, 1] }
//! pixels = [{ at = [0, 0], is = [26, 51, 102, 255] }]

struct Tint {
    vec3 rgb;
    int on;
};

layout(location = 0) uniform Tint tint;
layout(location = 2) uniform float gain = 0.5;
layout(location = 3) uniform float weights[2];
layout(location = 0) out vec4 color;

void main() {
    color = vec4(tint.on != 0 ? tint.rgb * gain : vec3(weights[0]), weights[1]);
}

#version 450
// OpenGL's flavour of SPIR-V, whose uniforms can have initialisers.
layout(location = 3) in vec2 match;
layout(location = 0) uniform vec2 scale = vec2(0.5, -2.0);
layout(location = 1) uniform int steps = 3;
layout(location = 2) uniform float depth;

void main() {
    gl_Position = vec4(match * scale * float(steps), depth, 1.0);
}

#version 450
// A full operation on a medium operand.
//! relaxed = true
//! optimize = true
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(location = 1) in mediump float coarse;

void main() {
    highp float full = coarse;
    color = vec4(sin(full), exp(coarse), sqrt(uv));
}

#version 450
// `gl_PerVertex` becomes its members.
layout(location = 0) in vec2 uv;

void main() {
    gl_Position = vec4(uv, 0.0, 1.0);
}

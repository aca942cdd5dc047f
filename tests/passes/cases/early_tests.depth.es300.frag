#version 450
// With early tests, the depth output has no effect.
layout(location = 0) in vec2 uv;
layout(early_fragment_tests) in;

void main() {
    gl_FragDepth = uv.x;
}

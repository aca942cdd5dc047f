#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
// One triangle that covers the picture, with no attributes.
layout(location = 0) out vec2 at;

void main() {
    at = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
    gl_Position = vec4(2.0 * at - 1.0, 0.0, 1.0);
}

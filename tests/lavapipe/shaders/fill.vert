#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
// Positions are in pixels, and `knobs` has the picture's size.
layout(location = 0) in vec3 position;
layout(location = 0) flat out int first;

void main() {
    first = gl_VertexIndex;
    gl_Position = vec4(2.0 * position.xy / knobs.xy - 1.0, 0.5, 1.0);
}

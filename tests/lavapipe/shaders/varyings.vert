#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(location = 0) in vec3 position;
layout(location = 0) out vec3 corrected;
layout(location = 1) flat out vec3 constant;
layout(location = 2) noperspective out vec3 linear;

void main() {
    corrected = constant = linear = 0.5 + 0.5 * position;
    gl_Position = camera * vec4(position, 1.0);
}

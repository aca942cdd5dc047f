#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(location = 0) in vec3 corrected;
layout(location = 1) flat in vec3 constant;
layout(location = 2) noperspective in vec3 linear;
layout(location = 0) out vec4 colors[3];

void main() {
    colors[0] = vec4(corrected, 1.0);
    colors[1] = vec4(constant, 1.0);
    colors[2] = vec4(linear, 1.0);
}

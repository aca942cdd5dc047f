#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(location = 0) in vec3 position;
layout(location = 0) out vec3 grain;

void main() {
    grain = 1.3 * position + 0.21;
    gl_Position = camera * vec4(position, 1.0);
}

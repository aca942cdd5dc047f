#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 ray;

void main() {
    ray = reflect(vec3(-0.48, -0.36, -0.8), normal);
    gl_Position = camera * vec4(position, 1.0);
}

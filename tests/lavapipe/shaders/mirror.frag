#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(binding = 1) uniform samplerCube image;
layout(location = 0) in vec3 ray;
layout(location = 0) out vec4 color;

void main() {
    color = textureLod(image, ray, knobs.x);
}

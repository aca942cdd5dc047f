#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(location = 0) flat in int first;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(ivec3(first * 37, first * 101, first * 11 + 80) % 256, 255) / 255.0;
}

#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(location = 0) in vec3 position;
layout(location = 0) out float height;

void main() {
    height = 0.5 + 0.5 * position.y;
    gl_PointSize = 2.0 + 9.0 * height;
    gl_Position = camera * vec4(position, 1.0);
}

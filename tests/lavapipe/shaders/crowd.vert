#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 3) in vec4 placement;
layout(location = 0) out vec3 tint;

void main() {
    tint = (0.6 + 0.4 * normal.y) * fract(vec3(0.37, 0.61, 0.83) * float(gl_InstanceIndex + 1));
    gl_Position = camera * vec4(placement.xyz + placement.w * position, 1.0);
}

#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(location = 0) in vec3 position;
layout(location = 0) out vec3 place;

void main() {
    place = vec3(position.xy, gl_InstanceIndex);
    gl_Position = vec4(0.7 * position.xy + 0.3 * place.z - 0.15, 0.5, 1.0);
}

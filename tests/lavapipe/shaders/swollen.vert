#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(binding = 1) uniform sampler2DArray image;
layout(location = 0) in vec3 position;
layout(location = 0) out vec3 tint;

void main() {
    tint = textureLod(image, vec3(0.5 + 0.5 * position.xy, 2.0 * position.z + 1.1), 1.0).rgb;
    gl_Position = camera * vec4(position * (0.8 + 0.4 * tint.r), 1.0);
}

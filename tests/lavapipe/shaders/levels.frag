#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(binding = 1) uniform sampler2D image;
layout(location = 0) in vec2 at;
layout(location = 0) out vec4 colors[4];

void main() {
    colors[0] = textureLod(image, at, 7.0 * at.x - 1.0);
    // Lavapipe gives one size for each block of 4x4 pixels.
    int level = int(gl_FragCoord.y) / 12 % textureQueryLevels(image);
    colors[1] = texelFetch(image, ivec2(gl_FragCoord.xy) % textureSize(image, level), level);
    colors[2] = textureGather(image, 1.7 * at - 0.31, 1);
    colors[3] = textureLodOffset(image, at, 1.0, ivec2(3, -2));
}

#version 450
// Linked with vertex-pulling.vert, with which it shares one buffer.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0, std430) readonly buffer Corners { vec2 corners[]; };
layout(binding = 1, std430) readonly buffer Own { uint indices[]; };
layout(location = 0) in vec4 posed;

void checks() {
    EXPECT(distance(posed, vec4(772.0, 788.0, 804.0, 20.0)) < 0.1);
    EXPECT(corners.length() == 125 && corners[I(124)].y == 996.0 && indices[I(1)] == 0x07060504u);
}

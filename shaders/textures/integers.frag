#version 450
// Textures of signed and unsigned integers.
//! refused = ["es100", "sksl", "sksl300"]
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 1) uniform usampler2D ids;
layout(binding = 2) uniform isampler2D deltas;

void checks() {
    EXPECT(texelFetch(ids, ivec2(I(3), 5), 0) == uvec4(0x10, 0x35, 0, 255));
    EXPECT(texture(deltas, vec2(F(0.3), 0.7)) == ivec4(0x20, 0x22, 0, -1));
}

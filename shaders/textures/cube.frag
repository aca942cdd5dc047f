#version 450
// Cube maps. The layer digit is the face.
//! inexact = ["sksl", "sksl300"]
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform samplerCube sky;

void checks() {
    float one = F(1.0);
    EXPECT(texel(texture(sky, vec3(one, 0.9, -0.9))) == 0x003000);
    EXPECT(texel(texture(sky, vec3(0.1, -one, 0.9))) == 0x002003);
    EXPECT(texel(textureLod(sky, vec3(0.5, -0.5, one), 1.0)) == 0x001114);
    EXPECT(textureSize(sky, 0) == ivec2(4));
}

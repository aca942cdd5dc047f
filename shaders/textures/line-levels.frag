#version 450
// The mip levels of a 1D texture. Skia has no say in the level.
//! inexact = ["sksl", "sksl300"]
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform sampler1D ramp;

void checks() {
    float at = F(0.8);
    EXPECT(texel(textureLod(ramp, at, 1.0)) == 0x003010 && texel(textureLodOffset(ramp, at, 1.0, -2)) == 0x001010);
    EXPECT(texel(textureProjLod(ramp, vec2(at * 2.0, 2.0), 2.0)) == 0x001020);
    EXPECT(texel(textureGrad(ramp, at, 0.5, 0.0)) == 0x001020 && texel(textureGrad(ramp, at, 0.0, 0.25)) == 0x003010);
    EXPECT(texel(texelFetch(ramp, I(2), 1)) == 0x002010 && textureSize(ramp, I(2)) == 2);
    EXPECT(texel(texture(ramp, gl_FragCoord.x / 8.0, 2.0)) % 256 == 0x20);
}

#version 450
// Explicit levels, gradients and bias. Skia has no say in the level.
//! inexact = ["sksl", "sksl300"]
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform sampler2D image;

void checks() {
    vec2 at = vec2(F(0.8), 0.7);
    EXPECT(texel(textureLod(image, at, 1.0)) == 0x003110);
    EXPECT(texel(textureProjLod(image, vec3(at * 2.0, 2.0), 2.0)) == 0x001020);
    EXPECT(texel(textureLodOffset(image, at, 1.0, ivec2(-2, -1))) == 0x001010);
    EXPECT(texel(textureGrad(image, at, vec2(0.5, 0.0), vec2(0.0, 1.0))) == 0x001020);
    EXPECT(texel(texelFetch(image, ivec2(I(2), 1), 1)) == 0x002110);

    vec2 texelPerPixel = gl_FragCoord.xy / vec2(8.0, 4.0);
    EXPECT(texel(texture(image, texelPerPixel, 2.0)) % 256 == 0x20);
}

#version 450
// The mip levels of 1D arrays and cube arrays, which a strip does not have.
//! inexact = ["es100", "sksl", "sksl300"]
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform sampler1DArray ramps;
layout(binding = 1) uniform samplerCubeArray skies;

void checks() {
    vec2 at = vec2(F(0.8), 2.0);
    EXPECT(texel(textureLod(ramps, at, 1.0)) == 0x003012 && texel(textureGrad(ramps, at, 0.5, 0.0)) == 0x001022);
    EXPECT(texel(texelFetch(ramps, ivec2(I(1), 3), 2)) == 0x001023 && textureSize(ramps, I(1)) == ivec2(4, 4));
    EXPECT(texel(texture(ramps, vec2(gl_FragCoord.x / 8.0, 1.0), 2.0)) % 256 == 0x21);

    vec4 ahead = vec4(0.5, -0.5, F(1.0), 1.0);
    EXPECT(texel(textureLod(skies, ahead, 1.0)) == 0x10111a && textureSize(skies, I(1)) == ivec3(2, 2, 2));
    EXPECT(texel(textureGrad(skies, ahead, vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0))) == 0x10111a);
    EXPECT(texel(texture(skies, vec4(gl_FragCoord.xy / 8.0 - 0.25, 1.0, 1.0), 3.0)) % 256 == 0x1a);
}

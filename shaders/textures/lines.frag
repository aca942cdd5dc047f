#version 450
// 1D textures and 1D arrays at their top level, by every way of reading them.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform sampler1D ramp;
layout(binding = 1) uniform sampler1DArray ramps;

void checks() {
    float at = F(0.3);
    EXPECT(texel(texture(ramp, at)) == 0x002000 && texel(textureOffset(ramp, at, 3)) == 0x005000);
    EXPECT(texel(textureProj(ramp, vec2(at, 0.5))) == 0x004000);
    EXPECT(texel(textureProjOffset(ramp, vec4(at, 9.0, 9.0, 0.5), -1)) == 0x003000);
    EXPECT(texel(texelFetch(ramp, I(7), 0)) == 0x007000 && texel(texelFetchOffset(ramp, I(7), 0, -2)) == 0x005000);
    EXPECT(textureSize(ramp, 0) == 8 && textureQueryLevels(ramp) == 4);

    EXPECT(texel(texture(ramps, vec2(at, 2.0))) == 0x101002 && texel(texture(ramps, vec2(at, 0.6))) == 0x101001);
    EXPECT(texel(texture(ramps, vec2(at, -3.0))) == 0x101000 && texel(texture(ramps, vec2(at, 9.0))) == 0x101003);
    EXPECT(texel(textureOffset(ramps, vec2(at, 1.0), 2)) == 0x103001);
    EXPECT(texel(texelFetch(ramps, ivec2(I(2), 3), 0)) == 0x102003);
    EXPECT(texel(texelFetchOffset(ramps, ivec2(I(2), 1), 0, -2)) == 0x100001);
    EXPECT(textureSize(ramps, 0) == ivec2(4, 4) && textureQueryLevels(ramps) == 3);
}

#version 450
// 2D arrays and 3D textures at their top level, where a strip is exact, and up to the seams between layers.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform sampler3D volume;
layout(binding = 1) uniform sampler2DArray pages;

void checks() {
    vec2 at = vec2(F(0.3), 0.7), still = vec2(0.0);
    EXPECT(texel(texture(pages, vec3(at, 2.4))) == 0x101502 && texel(textureLod(pages, vec3(at, 2.6), 0.0)) == 0x101503);
    EXPECT(texel(texture(pages, vec3(at, -1.0))) == 0x101500 && texel(texture(pages, vec3(at, 7.0), -1.0)) == 0x101503);
    EXPECT(texel(texture(pages, vec3(at.x, 1.0, 1.0))) == 0x101701 && texel(texture(pages, vec3(at.x, 0.0, 1.0))) == 0x101001);
    EXPECT(texel(texture(pages, vec3(at + 2.0, 1.0))) == 0x103701 && texel(texture(pages, vec3(-at, 1.0))) == 0x100001);
    EXPECT(texel(textureOffset(pages, vec3(at, 1.0), ivec2(1, 5))) == 0x102701);
    EXPECT(texel(textureGradOffset(pages, vec3(at, 1.0), still, still, ivec2(-1, -7))) == 0x100001);
    EXPECT(texel(texelFetch(pages, ivec3(I(3), 7, 2), 0)) == 0x103702);
    EXPECT(texel(texelFetchOffset(pages, ivec3(I(3), 7, 2), 0, ivec2(-1, -7))) == 0x102002);
    EXPECT(textureSize(pages, 0) == ivec3(4, 8, 4) && textureQueryLevels(pages) == 4);

    EXPECT(texel(texture(volume, vec3(at, 0.625))) == 0x002202 && texel(texture(volume, vec3(at, 1.5))) == 0x002203);
    EXPECT(texel(textureLod(volume, vec3(at.x, 1.0, -0.5), 0.0)) == 0x002300);
    EXPECT(texel(textureProj(volume, 2.0 * vec4(at, 0.375, 1.0))) == 0x002201);
    EXPECT(texel(textureOffset(volume, vec3(at, 0.625), ivec3(1, 3, -1))) == 0x003301);
    EXPECT(texel(textureGrad(volume, vec3(at, 0.125), vec3(0.0), vec3(0.0))) == 0x002200);
    EXPECT(texel(texelFetchOffset(volume, ivec3(I(7), 0, 1), 0, ivec3(0, 3, 2))) == 0x007303);
    EXPECT(textureSize(volume, 0) == ivec3(8, 4, 4) && textureQueryLevels(volume) == 4);
}

#version 450
// 3D textures and texture arrays, with mip levels, which a strip does not have.
//! inexact = ["es100", "sksl", "sksl300"]
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform sampler3D volume;
layout(binding = 1) uniform sampler2DArray pages;

void checks() {
    vec2 at = vec2(F(0.3), 0.7);
    EXPECT(texel(texture(volume, vec3(at, 0.6))) == 0x002202);
    EXPECT(texel(textureOffset(volume, vec3(at, 0.6), ivec3(1, 0, -1))) == 0x003201);
    EXPECT(texel(texelFetch(volume, ivec3(I(3), 1, 1), 1)) == 0x003111);
    EXPECT(texel(texture(pages, vec3(at, 3.0))) == 0x101503);
    EXPECT(texel(textureLod(pages, vec3(at, 2.0), 1.0)) == 0x100212);
    EXPECT(textureSize(volume, 1) == ivec3(4, 2, 2) && textureSize(pages, 1) == ivec3(2, 4, 4));
}

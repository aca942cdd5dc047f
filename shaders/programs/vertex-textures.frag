#version 450
// Linked with vertex-textures.vert, with which it shares one texture.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 1) uniform sampler2DArray pages;
layout(location = 0) in vec4 found[5];

void checks() {
    EXPECT(texel(found[0]) == 0x002000 && texel(found[1]) == 0x103702);
    EXPECT(texel(found[2]) == 0x202202 && texel(found[3]) == 0x301007);
    EXPECT(ivec4(found[4] * 255.0 + 0.5) == ivec4(0x06, 0x16, 0x15, 0x05));
    EXPECT(texel(texture(pages, vec3(F(0.3), 0.7, 3.0))) == 0x101503);
}

#version 450
// Size queries, fetches, offsets and projection, on two textures of different sizes.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 2) uniform sampler2D wide;
layout(binding = 3) uniform sampler2D tall;

void checks() {
    vec2 at = vec2(F(0.3), 0.7);
    EXPECT(texel(texture(wide, at)) == 0x202200);
    EXPECT(texel(texture(tall, at + 0.25)) == 0x302700);
    EXPECT(textureSize(wide, 0) == ivec2(8, 4) && textureSize(tall, 0) == ivec2(4, 8));
    EXPECT(textureSize(wide, I(1)) == ivec2(4, 2) && textureSize(wide, I(3)) == ivec2(1));
    EXPECT(texel(texelFetch(wide, ivec2(I(7), 3), 0)) == 0x207300);
    EXPECT(texel(texelFetchOffset(tall, ivec2(I(1), 3), 0, ivec2(2, -1))) == 0x303200);
    EXPECT(texel(textureOffset(wide, at, ivec2(3, -2))) == 0x205000);
    EXPECT(texel(textureProj(wide, vec3(at * 2.0, 2.0))) == 0x202200);
    EXPECT(texel(textureProjOffset(wide, vec4(at * 4.0, 9.0, 4.0), ivec2(1, 1))) == 0x203300);
}

#version 450
// Every face of a cube, both sides of its seams, and cube arrays, whose layer digit is 6 * cube + face.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform samplerCube sky;
layout(binding = 1) uniform samplerCubeArray skies;

void checks() {
    float one = F(1.0);
    EXPECT(texel(texture(sky, vec3(one, 0.8, -0.3))) == 0x002000 && texel(texture(sky, vec3(-one, 0.8, -0.3))) == 0x001001);
    EXPECT(texel(texture(sky, vec3(0.8, one, -0.3))) == 0x003102 && texel(texture(sky, vec3(0.8, -one, -0.3))) == 0x003203);
    EXPECT(texel(texture(sky, vec3(0.8, -0.3, one))) == 0x003204 && texel(texture(sky, vec3(8.0, -3.0, -10.0 * one))) == 0x000205);
    EXPECT(texel(texture(sky, vec3(one, -0.99, 0.3))) == 0x001300 && texel(texture(sky, vec3(0.99, -one, 0.3))) == 0x003103);
    EXPECT(textureSize(sky, 0) == ivec2(4) && textureQueryLevels(sky) == 3);

    EXPECT(texel(texture(skies, vec4(one, 0.8, -0.3, 0.0))) == 0x102000);
    EXPECT(texel(texture(skies, vec4(-one, 0.8, -0.3, 0.7))) == 0x101007);
    EXPECT(texel(textureLod(skies, vec4(0.8, one, -0.3, 5.0), 0.0)) == 0x103108);
    EXPECT(texel(texture(skies, vec4(0.8, -0.99, -one, -2.0))) == 0x100305);
    EXPECT(texel(textureGrad(skies, vec4(0.8, -0.3, one, 1.0), vec3(0.0), vec3(0.0))) == 0x10320a);
    EXPECT(textureSize(skies, 0) == ivec3(4, 4, 2) && textureQueryLevels(skies) == 3);
}

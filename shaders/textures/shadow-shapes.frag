#version 450
// Depth comparison on 1D textures and cube arrays, and in gathers. A depth is ((x + 8 * layer) % 64 + 0.5) / 64.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform sampler1DShadow line;
layout(binding = 2) uniform sampler1DArrayShadow lines;
layout(binding = 4) uniform sampler2DShadow flat_map;
layout(binding = 6) uniform sampler2DArrayShadow cascades;
layout(binding = 8) uniform samplerCubeShadow around;
layout(binding = 10) uniform samplerCubeArrayShadow lamps;

void checks() {
    vec2 at = vec2(F(0.3), 0.7), still = vec2(0.0);
    float step = 1.0 / 64.0;
    EXPECT(texture(line, vec3(at, 2.0 * step)) == 1.0 && textureLod(line, vec3(at, 3.0 * step), 0.0) == 0.0);
    EXPECT(textureProjOffset(line, 2.0 * vec4(at, 3.0 * step, 1.0), 1) == 1.0 && textureSize(line, 0) == 8);
    EXPECT(texture(lines, vec3(at.x, 2.0, 18.0 * step)) == 1.0 && texture(lines, vec3(at.x, 2.0, 19.0 * step)) == 0.0);
    EXPECT(texture(flat_map, vec3(at, 3.0 * step), -1.0) == 0.0 && textureGrad(flat_map, vec3(at, 2.0 * step), still, still) == 1.0);
    EXPECT(textureGradOffset(cascades, vec4(at, 1.0, 12.0 * step), still, still, ivec2(2, 0)) == 1.0);
    vec4 left = vec4(F(-1.0), 0.8, -0.3, 1.0);
    EXPECT(texture(lamps, left, 57.0 * step) == 1.0 && texture(lamps, left, 58.0 * step) == 0.0);

    vec4 rightOnly = vec4(0.0, 1.0, 1.0, 0.0);
    EXPECT(textureGather(flat_map, at, 2.0 * step) == rightOnly);
    EXPECT(textureGatherOffset(cascades, vec3(at, 3.0), 28.0 * step, ivec2(2, 0)) == rightOnly);
    EXPECT(textureGather(around, vec3(F(1.0), 0.4, -0.9), 20.0 * step) == rightOnly);
    EXPECT(textureGather(lamps, vec4(F(1.0), 0.4, -0.1, 1.0), 50.0 * step) == rightOnly);
}

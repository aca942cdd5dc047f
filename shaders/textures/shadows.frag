#version 450
// Depth comparison. A texel's depth is (x + 8 * layer + 0.5) / 64.
// ES 100 and SkSL read it from red.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform sampler2DShadow flat_map;
layout(binding = 2) uniform sampler2DArrayShadow cascades;
layout(binding = 4) uniform samplerCubeShadow around;

void checks() {
    vec2 at = vec2(F(0.3), 0.7);
    EXPECT(texture(flat_map, vec3(at, 2.0 / 64.0)) == 1.0 && texture(flat_map, vec3(at, 3.0 / 64.0)) == 0.0);
    EXPECT(textureProj(flat_map, 4.0 * vec4(at, 2.0 / 64.0, 1.0)) == 1.0);
    EXPECT(textureLodOffset(flat_map, vec3(at, 3.0 / 64.0), 0.0, ivec2(1, 0)) == 1.0);
    EXPECT(texture(cascades, vec4(at, 1.0, 10.0 / 64.0)) == 1.0 && texture(cascades, vec4(at, 1.0, 11.0 / 64.0)) == 0.0);

    vec3 down = vec3(0.1, F(-1.0), 0.9);
    EXPECT(texture(around, vec4(down, 26.0 / 64.0)) == 1.0 && texture(around, vec4(down, 27.0 / 64.0)) == 0.0);
}

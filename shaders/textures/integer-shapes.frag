#version 450
// Integer textures of the shapes that ES 300 lacks, and gathers of them.
//! refused = ["es100", "sksl", "sksl300"]
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform usampler1D ids;
layout(binding = 1) uniform isampler1DArray steps;
layout(binding = 2) uniform usampler2D cells;
layout(binding = 3) uniform isamplerCubeArray skies;
layout(input_attachment_index = 0, binding = 4) uniform usubpassInput stencil;

void checks() {
    vec2 at = vec2(F(0.3), 0.7);
    EXPECT(texture(ids, at.x) == uvec4(0, 0x20, 0, 255) && texelFetch(ids, I(3), 1) == uvec4(0, 0x30, 0x10, 255));
    EXPECT(texture(steps, vec2(at.x, 2.0)) == ivec4(0x10, 0x10, 2, -1));
    EXPECT(textureGather(cells, at, 1) == uvec4(0x13, 0x23, 0x22, 0x12));
    EXPECT(texture(skies, vec4(F(-1.0), 0.8, -0.3, 1.0)) == ivec4(0x30, 0x10, 7, -1));
    EXPECT(textureGather(skies, vec4(F(1.0), 0.4, -0.1, 1.0), 1) == ivec4(0x11, 0x21, 0x20, 0x10));
    EXPECT(subpassLoad(stencil).g == 16u * uint(gl_FragCoord.x) + uint(gl_FragCoord.y));
}

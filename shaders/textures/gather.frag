#version 450
// Gathers of each channel, with offsets, at edges, and across the seam of a cube.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 2) uniform sampler2D image;
layout(binding = 1) uniform sampler2DArray pages;
layout(binding = 3) uniform samplerCube sky;
layout(binding = 4) uniform samplerCubeArray skies;

ivec4 bytes(vec4 gathered) { return ivec4(gathered * 255.0 + 0.5); }

void checks() {
    vec2 at = vec2(F(0.3), 0.7);
    EXPECT(bytes(textureGather(image, at)) == ivec4(0x20) && bytes(textureGather(image, at, 3)) == ivec4(255));
    EXPECT(bytes(textureGather(image, at, 1)) == ivec4(0x13, 0x23, 0x22, 0x12));
    EXPECT(bytes(textureGatherOffset(image, at, ivec2(I(6), -3), 1)) == ivec4(0x70, 0x70, 0x70, 0x70));
    const ivec2 offsets[4] = ivec2[](ivec2(0, 0), ivec2(3, 1), ivec2(-1, -2), ivec2(5, -1));
    EXPECT(bytes(textureGatherOffsets(image, at, offsets, 1)) == ivec4(0x12, 0x43, 0x00, 0x61));
    EXPECT(bytes(textureGather(image, gl_FragCoord.xy, 2)) == ivec4(0) && textureQueryLevels(image) == 4);

    EXPECT(bytes(textureGatherOffset(pages, vec3(at, 2.0), ivec2(1, -1), 1)) == ivec4(0x15, 0x25, 0x24, 0x14));
    EXPECT(bytes(textureGather(pages, vec3(at.x, 0.99, 2.0), 1)) == ivec4(0x07, 0x17, 0x17, 0x07));
    EXPECT(bytes(textureGather(pages, vec3(at.x, 0.01, 2.0), 2)) == ivec4(2));

    vec3 inside = vec3(F(1.0), 0.4, -0.1), atSeam = vec3(inside.xy, -0.9);
    EXPECT(bytes(textureGather(sky, inside, 1)) == ivec4(0x11, 0x21, 0x20, 0x10));
    EXPECT(bytes(textureGather(sky, atSeam, 1)) == ivec4(0x31, 0x01, 0x00, 0x30));
    EXPECT(bytes(textureGather(skies, vec4(atSeam, 1.0), 2)) == ivec4(6, 11, 11, 6));
}

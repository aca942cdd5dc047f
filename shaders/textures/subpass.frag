#version 450
// Subpass inputs are read at the pixel.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(input_attachment_index = 0, binding = 1) uniform subpassInput albedo;
layout(input_attachment_index = 1, binding = 2) uniform subpassInput normals;

void checks() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    EXPECT(texel(subpassLoad(albedo)) == 0x100000 + pixel.x * 0x1000 + pixel.y * 0x100);
    EXPECT(texel(subpassLoad(normals)) == 0x200000 + pixel.x * 0x1000 + pixel.y * 0x100);
}

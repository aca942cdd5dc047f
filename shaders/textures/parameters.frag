#version 450
// Samplers passed down two calls. SkSL needs a copy of each function for each child.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform sampler2D first;
layout(binding = 1) uniform sampler2D second;

int lastTexel(sampler2D image) {
    return texel(texelFetch(image, textureSize(image, 0) - I(1), 0));
}

ivec2 both(sampler2D a, sampler2D b) {
    return ivec2(lastTexel(a), lastTexel(b));
}

void checks() {
    EXPECT(both(first, second) == ivec2(0x007300, 0x103700));
    EXPECT(both(second, first) == ivec2(0x103700, 0x007300));
}

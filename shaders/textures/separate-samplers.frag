#version 450
// One image meets two samplers, and another meets none.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

#extension GL_EXT_samplerless_texture_functions : require

layout(binding = 0) uniform texture2D image;
layout(binding = 1) uniform texture2D lookup;
layout(binding = 2) uniform sampler nearest;
layout(binding = 3) uniform sampler linear;

int read(texture2D source, sampler state, vec2 at) {
    return texel(texture(sampler2D(source, state), at));
}

void checks() {
    // A quarter of the way from the centre of texel 2 to that of texel 3.
    vec2 at = vec2(F(2.75), 0.5) / vec2(8.0, 4.0);
    EXPECT(read(image, nearest, at) == 0x002000);
    EXPECT(read(image, linear, at) == 0x002400);
    EXPECT(texel(texelFetch(lookup, ivec2(I(3), 6), 0)) == 0x103600);
}

#version 450
// A sample with a least mip level.
//! inexact = ["sksl", "sksl300"]
#extension GL_GOOGLE_include_directive : require
#extension GL_ARB_sparse_texture_clamp : require
#include "include/expect.glsl"

layout(binding = 0) uniform sampler2D image;

void checks() {
    // Half a texel a pixel would choose level 0.
    vec2 at = gl_FragCoord.xy / 16.0;
    EXPECT((texel(textureClampARB(image, at, F(1.0))) / 16) % 16 == 1);
}

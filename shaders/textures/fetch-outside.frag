#version 450
// A texel outside the texture is zero, as WebGL 2 and robust Vulkan devices have it.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 2) uniform sampler2D picture;

void checks() {
    EXPECT(texelFetch(picture, ivec2(I(7), 3), 0) != vec4(0.0));
    EXPECT(texelFetch(picture, ivec2(I(8), 3), 0).rgb == vec3(0.0));
    EXPECT(texelFetch(picture, ivec2(I(0), -1), 0).rgb == vec3(0.0));
}

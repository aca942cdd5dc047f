#version 450
// Every target shades each pixel by itself.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_fragment_shading_rate : require
#include "include/expect.glsl"

void checks() {
    EXPECT(gl_ShadingRateEXT == I(0));
}

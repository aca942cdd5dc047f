#version 450
// An array of samplers, indexed by a constant, a loop index and a run-time value.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 1) uniform sampler2D layers[3];

void checks() {
    vec2 corner = vec2(F(0.99));
    EXPECT(texel(texture(layers[0], corner)) == 0x103700);
    EXPECT(texel(texture(layers[I(1)], corner)) == 0x117300);
    EXPECT(textureSize(layers[I(1)], 0) == ivec2(8, 4));

    int sum = 0;
    for (int i = 0; i < 3; i++) sum += texel(texture(layers[i], 1.0 - corner));
    EXPECT(sum == 0x330000);
}

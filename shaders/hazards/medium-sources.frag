#version 450
// What a target gives medium precision must not drag full arithmetic down.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform sampler2D image;

void checks() {
    float pixel = floor(F(gl_FragCoord.x));
    EXPECT(abs(gl_FragCoord.x * 1001.0 + 0.25 - (pixel * 1001.0 + 500.75)) < 0.01);
    EXPECT(int(gl_FragCoord.x + 1.0) * 10001 == (int(pixel) + 1) * 10001);
    EXPECT(abs(texture(image, vec2(0.5)).a + 4000.5 - F(4001.5)) < 0.01);

    verdict = vec4(F(4096.0));
    verdict += F(0.25);
    EXPECT(verdict.x - 4096.0 == 0.25);
}

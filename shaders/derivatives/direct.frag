#version 450
// Derivatives of the position, of an input and of a texture. A square shows which neighbour was used.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(location = 0) in vec2 uv;
layout(binding = 0) uniform sampler2D image;

void checks() {
    vec2 p = gl_FragCoord.xy;
    EXPECT(dFdx(3.0 * p.x - 5.0 * p.y) == 3.0 && dFdy(3.0 * p.x - 5.0 * p.y) == -5.0);
    EXPECT(fwidth(vec2(3.0 * p.x - 5.0 * p.y, hidden)) == vec2(8.0, 0.0));
    EXPECT(near(dFdx(uv) / uv.x * p.x, vec2(1.0, 0.0)));

    vec2 quadCenter = 2.0 * floor(p / 2.0) + 1.0;
    EXPECT(vec2(dFdx(p.x * p.x), dFdy(p.y * p.y)) == 2.0 * quadCenter);
    EXPECT(near(dFdx(texture(image, p / vec2(8.0, 4.0)).g), 16.0 / 255.0));
}

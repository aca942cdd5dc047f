#version 450
// Derivatives inside functions and loops, of values that came through both and through a global.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

float offset;

float slope(float value) { return dFdx(value); }

float scaled(float value, int doublings) {
    for (int i = 0; i < doublings; i++) value *= 2.0;
    return value + offset;
}

void checks() {
    vec2 p = gl_FragCoord.xy;
    offset = p.y;
    EXPECT(slope(p.x) == 1.0 && slope(7.0 * p.x) == 7.0);
    EXPECT(fwidth(scaled(p.x, I(3))) == 9.0);

    float value = p.x, slopes = 0.0;
    for (int i = 0; i < I(3); i++) {
        value *= 3.0;
        slopes += slope(value);
    }
    EXPECT(slopes == 39.0);

    // The neighbour took the other branch.
    float stepped = 1.0;
    if (mod(p.x, 2.0) > 1.0) stepped = 5.0;
    EXPECT(slope(stepped) == 4.0);

    // The operand itself depends on a derivative.
    EXPECT(dFdy(p.y * slope(2.0 * p.x)) == 2.0);
}

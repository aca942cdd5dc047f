#version 450
// The pixels of a quad leave constructs that hold a derivative at different places, and meet again.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

float returning(float x, bool isRight) {
    if (I(1) > 0) {
        float slope = dFdx(3.0 * x);
        if (isRight) return slope + 2.0;
    }
    return 1.0;
}

void checks() {
    float x = gl_FragCoord.x;
    bool isRight = mod(x, 2.0) > 1.0;
    EXPECT(dFdx(returning(x, isRight)) == 4.0);

    float trips = 0.0;
    for (int i = 0; i < I(5); i++) {
        if (i == 0) trips += dFdx(x);
        if (isRight ? i == 3 : i == 1) break;
        trips += 1.0;
    }
    EXPECT(dFdx(trips) == 2.0);

    float sum = 0.0;
    for (int i = 0; i < 3; i++) {
        sum += dFdx(sum + x);
        if (isRight) continue;
        if (I(0) > 0) sum += dFdy(x);
        sum -= 1.0;
    }
    EXPECT(dFdx(sum) == 3.0);
}

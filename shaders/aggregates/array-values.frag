#version 450
// Arrays that are constructed, copied, compared, chosen, passed and returned.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

float[3] ramp(float start) {
    return float[](start, start + 1.0, start + 2.0);
}

float[3] reversed(float[3] values) {
    return float[](values[2], values[1], values[0]);
}

float spoil(float[3] copy) {
    copy[0] = -1.0;
    return copy[0] + copy[1];
}

void checks() {
    float a[3] = ramp(F(1.0));
    float b[3] = a;
    b[1] = 7.0;
    EXPECT(a == float[](1.0, 2.0, 3.0));
    EXPECT(a != b);
    EXPECT(spoil(a) == 1.0 && a[0] == 1.0);

    a = reversed(a);
    EXPECT(a == float[](3.0, 2.0, 1.0));
    a = float[](a[1], a[2], a[0]);
    EXPECT(a == float[](2.0, 1.0, 3.0));
    EXPECT((I(0) == 1 ? a : b)[1] == 7.0);
    EXPECT(reversed(ramp(F(4.0)))[I(0)] == 6.0);
}

#version 450
// From 2^23 on a float is whole, and from 2^31 on not every `floor` knows it.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    EXPECT(trunc(F(3e10)) == 3e10 && trunc(F(-3e10)) == -3e10);
    EXPECT(roundEven(F(3e10)) == 3e10 && round(F(-5e20)) == -5e20);
    EXPECT(trunc(F(8388607.5)) == 8388607.0 && roundEven(F(8388609.0)) == 8388609.0);
    EXPECT(trunc(F(-2.75)) == -2.0 && roundEven(F(2.5)) == 2.0);
}

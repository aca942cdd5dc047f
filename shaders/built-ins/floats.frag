#version 450
// Float functions that ES 100 and SkSL lack.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    vec4 halves = vec4(F(-2.5), -0.5, 1.5, 2.5);
    EXPECT(roundEven(halves) == vec4(-2.0, 0.0, 2.0, 2.0));
    EXPECT(trunc(halves) == vec4(-2.0, 0.0, 1.0, 2.0));
    EXPECT(round(F(-1.7)) == -2.0);

    float whole;
    int exponent;
    EXPECT(modf(F(-3.25), whole) == -0.25 && whole == -3.0);
    EXPECT(frexp(F(-12.0), exponent) == -0.75 && exponent == 4);
    EXPECT(ldexp(F(0.75), I(-3)) == 0.09375);
    EXPECT(fma(F(2.0), 3.0, 4.0) == 10.0);

    float x = F(0.5);
    EXPECT(near(vec3(sinh(x), cosh(x), tanh(x)), vec3(0.521095, 1.127626, 0.462117)));
    EXPECT(near(vec3(asinh(x), acosh(x + 1.0), atanh(x)), vec3(0.481212, 0.962424, 0.549306)));
}

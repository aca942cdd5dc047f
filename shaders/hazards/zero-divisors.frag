#version 450
// Divisors that become a constant zero once Skia propagates them, which drops the draw on a GPU.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

float ratio(float a, float b) { return a / b; }

void checks() {
    float zero = 0.0;
    int none = 0;
    vec2 lanes = vec2(2.0, 0.0);
    EXPECT((I(0) == 0 ? 1.0 : F(1.0) / zero) == 1.0);
    EXPECT((I(0) == 0 ? 1 : I(1) / none) == 1);
    EXPECT((I(0) == 0 ? 1.0 : ratio(F(1.0), 0.0)) == 1.0);
    EXPECT((F(4.0) / lanes).x == 2.0);
}

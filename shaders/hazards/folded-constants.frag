#version 450
// Constants that Skia folds to an integer out of range or to a denormal, which drops the draw on a GPU.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

int truncated(float x) { return int(x); }

void checks() {
    float huge = 3e9, small = 1e-30;
    EXPECT((I(0) == 0 ? 1 : int(huge)) == 1);
    EXPECT((I(0) == 0 ? 1 : truncated(-3e9)) == 1);
    EXPECT(uint(huge) == U(3000000000u));
    EXPECT(F(1.0) + small * 1e-10 == 1.0);
    EXPECT(huge * 1e30 > F(1e38));
}

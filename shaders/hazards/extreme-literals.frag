#version 450
// Literals that a target has no spelling for, or reads as another value.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

const float INFINITY = 1.0 / 0.0;
const float LARGEST = 3.4028235e38;

void checks() {
    EXPECT(INFINITY > F(3e38) && -INFINITY < F(-3e38));
    EXPECT(isinf(F(1.0) * INFINITY) && !isinf(F(1.0) * LARGEST));
    EXPECT(isnan(F(0.0 / 0.0)));
    EXPECT(F(1.0) + 1e-40 == 1.0 && F(1.0) * 1.17549435e-38 > 0.0);
    EXPECT(I(-1) - 2147483647 == int(0x80000000) && U(0u) - 1u == 0xffffffffu);
    EXPECT(F(16777215.0) - 16777214.0 == 1.0);
}

#version 450
// Unsigned values with the top bit set.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    uint big = U(0xf0000000u);
    EXPECT(big > 1u && U(1u) <= big);
    EXPECT(big / U(7u) == 575218834u && big % U(7u) == 2u);
    EXPECT(big / 16u == 0x0f000000u && (big + 5u) % 4u == 1u);
    EXPECT(max(big, 3u) == big && clamp(big, 1u, 9u) == 9u);
    EXPECT(float(big) == 4026531840.0 && uint(F(4026531840.0)) == big);
    EXPECT(int(big) == -268435456);
    EXPECT(lessThan(uvec2(big, 1u), uvec2(2u)) == bvec2(false, true));
}

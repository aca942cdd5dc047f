#version 450
// Bit operations that cost less, because some bits are known to be 0 or are never read.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    uint a = U(0xDEADBEEFu), b = U(0x9E3779B1u);
    EXPECT((a ^ b) == 0x409AC75Eu);
    EXPECT((a ^ b >> 8) == 0xDE338996u);
    EXPECT((a ^ b >> 16) == 0xDEAD20D8u);
    EXPECT((a & b >> 24) == 0x8Eu);
    EXPECT((uvec2(a, b) ^ b >> 16) == uvec2(0xDEAD20D8u, 0x9E37E786u));

    uint red = a & 255u, green = b & 255u;
    EXPECT((red << 8 | green) == 0xEFB1u);
    EXPECT((red ^ green) == 0x5Eu);
    EXPECT((a << 4 | a >> 28) == 0xEADBEEFDu);

    int x = I(-3), y = I(6), z = I(9);
    EXPECT(((x ^ y ^ z) & 1) == 0);
    EXPECT(((x & y | z) & 15) == 13);
    EXPECT((x >> 13 ^ y) == -7 && (y >> 1 ^ x) == -2);

    uint found = 0u, flipped = a;
    for (int n = 0; n < 32; n++) {
        found += a & 1u << n;
        flipped ^= 1u << n;
    }
    EXPECT(found == a && flipped == ~a);
    EXPECT((x & 300 >> y) == 4 && (x & -300 >> y) == -7);
}

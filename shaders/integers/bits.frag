#version 450
// Masks, shifts, counts and fields, by constants and by run-time values.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    int x = I(-1234567);
    EXPECT((x & 255) == 0x79 && (x & 0xff00) == 0x2900 && (x & -16) == -1234576);
    EXPECT((x | 6) == -1234561 && (x ^ 1) == -1234568 && ~x == 1234566);
    EXPECT(x >> 4 == -77161 && x << 4 == -19753072 && uint(x) >> 28 == 15u);
    EXPECT((x & I(0x0ff0)) == 0x0970 && x >> I(31) == -1 && I(1) << I(31) == -2147483647 - 1);
    EXPECT(bitCount(x) == 22 && findLSB(x * 8) == 3 && findMSB(x) == 20);
    EXPECT(bitfieldReverse(U(6u)) == 0x60000000u);
    EXPECT(bitfieldExtract(x, 8, 4) == -7 && bitfieldInsert(x, 0, 8, 24) == 0x79);
}

#version 450
// Carries, borrows and the high half of a product.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    uint carry, high, low;
    EXPECT(uaddCarry(U(0xffffffffu), 2u, carry) == 1u && carry == 1u);
    EXPECT(usubBorrow(U(1u), 2u, carry) == 0xffffffffu && carry == 1u);
    umulExtended(U(0xffffffffu), 0xfffffffeu, high, low);
    EXPECT(high == 0xfffffffdu && low == 2u);

    int signedHigh, signedLow;
    imulExtended(I(-65536), 65537, signedHigh, signedLow);
    EXPECT(signedHigh == -2 && signedLow == -65536);
}

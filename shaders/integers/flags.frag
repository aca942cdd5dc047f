#version 450
// A mask that is compared with zero becomes a comparison of the low bits.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    EXPECT((I(4) & 4) != 0);
    EXPECT((I(11) & 4) == 0);
    EXPECT((I(-4) & 4) != 0);
    EXPECT((I(-5) & 4) == 0);
    EXPECT((U(16u) & 48u) != 0u);
    EXPECT((U(79u) & 48u) == 0u);
    EXPECT((I(0x40000000) & 0x60000000) != 0);
    EXPECT((I(-0x60000001) & 0x60000000) == 0);
    EXPECT(notEqual(ivec2(I(8), I(7)) & 8, ivec2(0)) == bvec2(true, false));
    int kept = I(13) & 12;
    EXPECT(kept != 0 && kept == 12);
    EXPECT((I(1) & 5) != 0);
    EXPECT((I(12) & 12) != 4);
}

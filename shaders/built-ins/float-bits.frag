#version 450
// A float's bits, and packing.
// ES 100 and SkSL work them out by arithmetic.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    EXPECT(floatBitsToUint(F(-1.5)) == 0xbfc00000u && intBitsToFloat(I(0x40400000)) == 3.0);
    EXPECT(packHalf2x16(vec2(F(1.0), -2.0)) == 0xc0003c00u && unpackHalf2x16(U(0xc0003c00u)) == vec2(1.0, -2.0));
    EXPECT(packUnorm2x16(vec2(F(1.0), 0.2)) == 0x3333ffffu && packSnorm2x16(vec2(F(-1.0), 2.0)) == 0x7fff8001u);
    EXPECT(packUnorm4x8(vec4(F(0.2), 2.0, -1.0, 0.8)) == 0xcc00ff33u);
    EXPECT(packSnorm4x8(vec4(F(-1.0), 1.0, 0.0, -0.252)) == 0xe0007f81u);
    EXPECT(near(unpackUnorm4x8(U(0xcc00ff33u)), vec4(0.2, 1.0, 0.0, 0.8)));
    EXPECT(near(unpackSnorm4x8(U(0xe0007f80u)), vec4(-1.0, 1.0, 0.0, -0.252)));
}

#version 450
// A hash that needs all 32 bits of each multiplication, shift and exclusive or.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

uint hash(uint x) {
    x = (x ^ x >> 16) * 0x7feb352du;
    x = (x ^ x >> 15) * 0x846ca68bu;
    return x ^ x >> 16;
}

void checks() {
    EXPECT(hash(U(1u)) == 0x688990c0u);
    EXPECT(hash(U(0xdeadbeefu)) == 0xe628c683u);
}

#version 450
// A function that is called again in a later argument of its own call. Skia's CPU back end loses the earlier ones.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

// The return in a loop stops Skia from inlining it.
int difference(int a, int b) {
    for (int i = 0; i < 2; i++) {
        if (a < i - 100) return 0;
    }
    return a - b;
}

int lessOne(int a) {
    return difference(a, 1);
}

void checks() {
    EXPECT(difference(I(20), difference(I(7), 2)) == 15);
    EXPECT(difference(I(20), 2 * lessOne(I(4))) == 14);
    EXPECT((I(0x0FF0) & (I(0x3C3C) & I(0x7777))) == 0x0430);
    EXPECT((I(0x0FF0) & (I(0x1001) | I(0x0110))) == 0x0110);
}

#version 450
// Returns from several levels down, and a function whose end only looks reachable.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

ivec2 factors(int product) {
    for (int a = 2; a < 8; a++) {
        int b = a;
        while (b < 8) {
            switch (a * b - product) {
                case 0: return ivec2(a, b);
                default: b++;
            }
        }
    }
    return ivec2(0);
}

int powerAbove(int floor_value) {
    for (int power = 1;; power *= 2) {
        if (power > floor_value) return power;
    }
}

int side(int x) {
    if (x < 0) return -1;
    else return 1;
}

void checks() {
    EXPECT(factors(I(35)) == ivec2(5, 7));
    EXPECT(factors(I(11)) == ivec2(0));
    EXPECT(powerAbove(I(37)) == 64);
    EXPECT(side(I(-4)) == -1);
}

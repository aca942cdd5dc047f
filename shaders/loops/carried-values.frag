#version 450
// Values that pass from one trip to the next. Optimised, they are phis that read each other.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    int a = I(1), b = I(2), c = I(3);
    for (int i = 0; i < 4; i++) {
        int first = a;
        a = b;
        b = c;
        c = first;
    }
    EXPECT(ivec3(a, b, c) == ivec3(2, 3, 1));

    int previous, current = 1;
    do {
        previous = current;
        current *= 2;
    } while (current < I(20));
    EXPECT(previous == 16 && current == 32);

    int before = current;
    int sum = 0;
    for (int i = 0; i < 3; i++) {
        sum += before;
        current++;
    }
    EXPECT(sum == 96 && current == 35);
}

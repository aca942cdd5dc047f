#version 450
// The start, the bound and the step are known only at run time.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

int sum(int first, int end, int stride) {
    int total = 0;
    for (int i = first; i < end; i += stride) total += i;
    return total;
}

void checks() {
    EXPECT(sum(I(2), I(12), I(3)) == 26);
    EXPECT(sum(I(5), I(5), I(1)) == 0);
    EXPECT(sum(I(-3), I(1), I(1)) == -6);

    int pairs = 0;
    for (int i = 0; i < 5; i++) {
        for (int j = i; j < I(4); j++) pairs++;
    }
    EXPECT(pairs == 10);
}

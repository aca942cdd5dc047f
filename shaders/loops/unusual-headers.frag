#version 450
// Counted loops whose headers are not in the one form that ES 100 and SkSL accept.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    int one = I(1), sum = 0;
    for (int i = 0; 4 > i; i = i + 1) sum += i * one;
    EXPECT(sum == 6);

    sum = 0;
    for (int i = 1; i < 100; i *= 3) sum += i * one;
    EXPECT(sum == 121);

    sum = 0;
    for (int i = 0, j = 9; i < j; i++, j--, sum += 100) {
        if (i == one) continue;
        sum += j;
    }
    EXPECT(sum == 527);

    sum = 0;
    for (uint i = 3u; i < 4u; i--) sum += one;
    EXPECT(sum == 4);

    sum = 0;
    for (int i = 2147483645; i > 0; i++) sum += one;
    EXPECT(sum == 3);

    sum = 0;
    for (int i = 6; i != 0; i -= 2) sum += i * one;
    for (int i = 3; i < 3; i++) sum += one;
    EXPECT(sum == 12);
}

#version 450
// Loops with no counter. A continue in a do loop still reaches the test.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    int n = I(27), steps = 0;
    while (n != 1) {
        n = n / 2 * 2 == n ? n / 2 : 3 * n + 1;
        steps++;
    }
    EXPECT(steps == 111);

    int runs = 0;
    do runs++; while (I(0) != 0);
    EXPECT(runs == 1);

    int i = 0, sum = 0;
    do {
        if (i++ > I(1)) continue;
        sum += 10;
    } while (i < 5);
    EXPECT(i == 5 && sum == 20);

    for (;;) {
        if ((sum -= 7) < I(0)) break;
    }
    EXPECT(sum == -1);
}

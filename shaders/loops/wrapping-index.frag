#version 450
// An index bounds a loop's trips, also where the counter wraps round on its way to being one.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    int weights[4] = int[](I(1), 2, 4, 8);
    int sum = 0;
    for (uint i = 4294967291u;; i++) {
        sum += weights[i + 5u];
        if (sum > I(9)) break;
    }
    EXPECT(sum == 15);
}

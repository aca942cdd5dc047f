#version 450
// Counters that start and end at the largest int, or past it.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    int trips = I(0);
    for (uint i = 0xB0000000u; i < 0xD0000000u; i += 0x10000000u) trips++;
    EXPECT(trips == 2);
    for (uint i = 0x80000002u; i > 0x7FFFFFFFu; i--) trips++;
    EXPECT(trips == 5);
    for (int i = 2147483647; i <= 2147483647; i += 3) {
        trips++;
        if (i < 0) break;
    }
    EXPECT(trips == 7);
}

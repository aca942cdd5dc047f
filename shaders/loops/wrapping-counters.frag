#version 450
// Counters that wrap round before their bound stops them.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    int trips = 0;
    for (int i = 0; i < 2147483647; i += 1 << 30) {
        if (i < 0) break;
        trips++;
    }
    EXPECT(trips == 2);

    trips = 0;
    for (int i = -2147483640; i > I(-2147483647); i -= 5) {
        if (i > 0) break;
        trips++;
    }
    EXPECT(trips == 2);
}

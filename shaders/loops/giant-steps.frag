#version 450
// Float counters whose step is beyond the range of an int.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    int trips = 0;
    for (float x = 0.0; x < F(3.5e10); x += 1e10) trips++;
    EXPECT(trips == 4);
    for (float x = 0.0; x > F(-2.5e18); x -= 1e18) trips++;
    EXPECT(trips == 7);
    for (float x = 0.0; x < clamp(F(1.5e12), 0.0, 8e12); x += 1e12) trips++;
    EXPECT(trips == 9);
}

#version 450
// A min or a clamp bounds the trips, so no cap is needed. Each loop runs to its very bound.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    int trips = 0;
    for (int i = 0; i < min(I(99), 8); i++) trips++;
    EXPECT(trips == 8);

    int radius = clamp(I(99), 0, 3);
    trips = 0;
    for (int i = -radius; i <= radius; i++) trips++;
    EXPECT(trips == 7);

    float weights[4] = float[](1.0, 2.0, 4.0, 8.0);
    float sum = 0.0;
    for (int i = 0; i < I(3) && i < weights.length(); i++) sum += weights[i];
    EXPECT(sum == 7.0);
}

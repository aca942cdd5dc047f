#version 450
// Loops whose test converts the counter, as HLSL's do when an int meets a uint or a float.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    uint count = U(5);
    int sum = 0;
    for (int i = 0; uint(i) < count; i++) {
        if (i == 1) continue;
        sum += i;
    }
    EXPECT(sum == 9);

    float layers = F(2.5);
    int trips = 0;
    for (int i = 0; float(i) < layers; i++) trips += i + 1;
    EXPECT(trips == 6);

    for (int i = 0; float(i) < layers - 3.0; i++) trips = 0;
    EXPECT(trips == 6);

    uvec2 size = uvec2(count, 0xFFFFFFFFu - count);
    ivec2 signs = ivec2(int(size.y * 2u), int(size.x * 2u));
    EXPECT(signs * I(3) == ivec2(-36, 30));
}

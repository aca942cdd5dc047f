#version 450
// Division, remainders and the integer built-ins on negative values.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    int minusSeven = I(-7);
    EXPECT(minusSeven / 2 == -3);
    EXPECT(minusSeven % I(3) == 2 && I(7) % I(-3) == -2);
    EXPECT(abs(minusSeven) == 7 && sign(minusSeven) == -1);
    EXPECT(clamp(ivec3(minusSeven, 0, 9), -2, 2) == ivec3(-2, 0, 2));
    EXPECT(min(minusSeven, 1) == -7 && max(minusSeven, 1) == 1);
    EXPECT(I(2147483647) + 1 == -2147483647 - 1);
    EXPECT(- -minusSeven == -7 && 1 - -minusSeven == -6);
}

#version 450
// A tree of tests makes a clamp to the whole array needless, but no narrower one.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

const float primes[6] = float[](3.0, 5.0, 7.0, 11.0, 13.0, 17.0);

void checks() {
    float own[3] = float[](F(2.0), F(4.0), F(8.0));
    EXPECT(primes[clamp(I(-3), 0, 5)] == 3.0);
    EXPECT(primes[clamp(I(9), 0, 5)] == 17.0);
    EXPECT(primes[clamp(I(9), 0, 4)] == 13.0);
    EXPECT(primes[clamp(I(0), 2, 5)] == 7.0);
    EXPECT(primes[clamp(I(0), I(1), 5)] == 5.0);
    EXPECT(primes[clamp(I(9), 0, I(3))] == 11.0);
    EXPECT(primes[clamp(U(4000000000u), 0u, 5u)] == 17.0);
    EXPECT(own[clamp(I(7), 0, 2)] == 8.0);
    own[clamp(I(-7), 0, 2)] = 1.0;
    EXPECT(own[0] == 1.0);
}

#version 450
// Constant tables and initialised globals.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct Stop {
    float at;
    vec2 value;
};

const int PRIMES[6] = int[](2, 3, 5, 7, 11, 13);
const Stop STOPS[2] = Stop[](Stop(0.25, vec2(1.0, 2.0)), Stop(0.75, vec2(3.0, 4.0)));
float scratch[3] = float[](0.5, 1.5, 2.5);

int prime(int n) { return PRIMES[n]; }

void checks() {
    int product = 1;
    for (int i = 0; i < PRIMES.length(); i++) product *= PRIMES[i];
    EXPECT(product == 30030);
    EXPECT(prime(I(4)) == 11 && prime(I(0)) == 2);
    EXPECT(STOPS[I(1)].value.y == 4.0);

    scratch[I(1)] += 1.0;
    EXPECT(scratch[0] + scratch[1] + scratch[2] == 5.5);
}

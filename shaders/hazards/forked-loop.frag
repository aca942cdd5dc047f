#version 450
// Forty lookups, masks, quotients and choices in one loop. As branches, each would double SwiftShader's compile time.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

const int NEXT[8] = int[](3, 0, 7, 4, 6, 2, 5, 1);

int hop(int at) {
    int slot = int(uint(at + 8) / uint(I(1))) & 7;
    return int(mix(float(NEXT[slot]) + 8.0, float(at) * 2.0, at < 0));
}

int hopFive(int at) {
    return hop(hop(hop(hop(hop(at)))));
}

int hopTwenty(int at) {
    return hopFive(hopFive(hopFive(hopFive(at))));
}

void checks() {
    int at = I(0);
    for (int trip = 0; trip < 3; trip++) {
        at = hopTwenty(hopTwenty(at)) + 1;
    }
    // The table is one cycle of eight, so forty hops lead back to the same slot, plus 8.
    EXPECT(at == 11);
}

#version 450
// The two copies that a call takes by reference stay apart, though they start alike and nothing reads them afterwards.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

int spread(inout int low, inout int high) {
    low -= 2;
    high += 3;
    return high - low;
}

void checks() {
    int middle = I(10);
    EXPECT(spread(middle, middle) == 5);
}

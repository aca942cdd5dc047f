#version 450
// The heading of this function is wrapped, and its loop must still count towards Android's size limit.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

float settle(float heightAtTheStart, float heightOfTheFloor, float lossAtEachBounce, float smallestBounceThatCounts,
             float lossToTheAir) {
    float height = heightAtTheStart;
    while (height - heightOfTheFloor > smallestBounceThatCounts) height -= lossAtEachBounce + lossToTheAir;
    return height;
}

void checks() {
    EXPECT(settle(F(10.0), F(1.0), F(1.5), F(0.25), F(0.5)) == 0.0);
}

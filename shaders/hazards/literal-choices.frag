#version 450
// A cast of a choice between literals. Skia's GPU back end drops the cast.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(constant_id = 0) const float AREA = 7.5;
const float STEPS[3] = float[](0.5, 1.75, 2.75);

float pick(bool first, float other) { return first ? 0.5 : other; }

void checks() {
    EXPECT(int(I(0) == 1 ? 0.5 : 2.75) == 2);
    EXPECT(int(STEPS[I(1)] * 2.0) == 3);
    EXPECT(int(-pick(I(0) == 1, 2.75)) == -2);
    EXPECT(I(1) + int(I(0) == 1 ? 0.5 : sqrt(AREA)) == 3);
}

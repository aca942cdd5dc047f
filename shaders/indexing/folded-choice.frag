#version 450
// Reading the table folds to a constant, which turns the next index into one on a uniform.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform Given { vec4 offsets; };
const bool HIDDEN[3] = bool[](false, false, false);

void checks() {
    EXPECT(mix(offsets, vec4(0.0), bvec4(HIDDEN[I(1)]))[I(2)] == 8.0);
}

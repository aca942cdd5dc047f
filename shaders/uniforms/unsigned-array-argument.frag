#version 450
// An array of unsigned uniforms is passed whole.
//! inputs = { ranks = [3, 50] }
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(push_constant) uniform Scores {
    uint ranks[2];
};

uint total(uint terms[2]) {
    return terms[0] + terms[1];
}

void checks() {
    EXPECT(total(ranks) == 53u);
}

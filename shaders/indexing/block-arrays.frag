#version 450
// An array of uniform blocks, indexed at run time.
//! inputs = { bones = [{ weight = 3 }, { weight = 5 }] }
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform Bone {
    vec2 origin;
    float weight;
} bones[2];

void checks() {
    EXPECT(bones[0].weight == 3.0);
    EXPECT(bones[I(1)].weight == 5.0);
    EXPECT(bones[I(1)].origin.y == 4.0);
}

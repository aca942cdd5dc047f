#version 450
// Vectors of bools that the driver finds to be constant.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

bvec2 flags = bvec2(false);

void checks() {
    bvec2 copy = bvec2(flags.x, flags.y);
    EXPECT(equal(flags, copy).x && !notEqual(flags, copy).y);
}

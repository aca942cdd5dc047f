#version 450
// A variable that is copied to itself is still a constant to Skia, which rejects its bits as an int.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    uvec2 words = uvec2(9u, 0x80000000u);
    words = words;
    EXPECT(int(words.y) < I(0));
}

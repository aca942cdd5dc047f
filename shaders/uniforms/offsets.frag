#version 450
// Push constants, gaps between members, and one name in two blocks. Each number is its own byte offset.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(push_constant) uniform Push {
    layout(offset = 8) float packed[3];
    layout(row_major) mat2 turn;
    float scale;
} push;

layout(binding = 0) uniform Sparse {
    float unused;
    layout(offset = 20) float scale;
    layout(offset = 64) vec3 far;
    float tail;
} sparse;

void checks() {
    EXPECT(push.packed[I(2)] == 16.0);
    EXPECT(push.turn[0] == vec2(24.0, 32.0));
    EXPECT(push.scale == 40.0 && sparse.scale == 20.0);
    EXPECT(sparse.far.z == 72.0 && sparse.tail == 76.0);
}

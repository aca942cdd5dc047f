#version 450
// Skia folds a product with zero, and its GPU back end then reads the difference as a negative number.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    EXPECT(U(1u) + (U(3u) * 0u - 6u) == 4294967291u);
}

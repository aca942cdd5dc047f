#version 450
// A fragment output takes no variable index, and may be read under a derivative.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    verdict = vec4(gl_FragCoord.x);
    for (int i = 0; i < I(3); i++) verdict[i] *= float(i + 2);
    EXPECT(verdict[I(1)] == 3.0 * verdict.w);
    EXPECT(dFdx(verdict.z) == 4.0);
}

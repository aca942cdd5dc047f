#version 450
// Derivatives in a block that is left early, which must not become a loop.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    float slopes = 0.0;
    for (int i = 0; i < 3; i++) {
        switch (I(i)) {
            case 0:
                slopes += dFdx(gl_FragCoord.x);
                if (I(1) > 0) break;
                slopes = -100.0;
            case 1:
                for (int j = 0; j < I(2); j++) slopes += 10.0;
                if (I(0) > 0) break;
            default:
                slopes += dFdx(100.0 * gl_FragCoord.x);
        }
    }
    EXPECT(slopes == 221.0);
}

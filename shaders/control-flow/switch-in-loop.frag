#version 450
// Break and continue bind to the right construct when switches and loops nest.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    int trace = 0;
    for (int i = 0; i < 5; i++) {
        switch (I(i)) {
            case 0: continue;
            case 1:
                for (int j = 0; j < 9; j++) {
                    if (j == I(2)) break;
                    trace = trace * 10 + 1;
                }
                break;
            case 2:
            case 3:
                switch (I(i)) {
                    case 2: continue;
                    default: trace = trace * 10 + 3;
                }
            default: trace = trace * 10 + 4;
        }
        trace = trace * 10 + 9;
    }
    EXPECT(trace == 11934949);
}

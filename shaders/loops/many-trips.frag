#version 450
// More trips than SkSL allows one loop.
//! too_large = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    int trips = 0;
    for (int i = 0; i < 100500; i++) trips += I(1);
    EXPECT(trips == 100500);

    while (trips > I(7)) trips--;
    EXPECT(trips == 7);
}

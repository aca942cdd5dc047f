#version 450
// Comparisons with NaN, which Skia rewrites as if there were none.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    float nan = F(0.0) / F(0.0), one = F(1.0);
    EXPECT(!(nan < one) && !(nan >= one));
    EXPECT(nan != nan);
    EXPECT(!(nan == nan));
    EXPECT(isnan(vec2(nan, one)) == bvec2(true, false));

    int trips = 0;
    for (int i = 0; i < 5; i++) {
        if (!(nan < one)) break;
        trips++;
    }
    while (nan < one && trips < 9) trips++;
    EXPECT(trips == 0);

    // A select must not let the other side leak in, as arithmetic would.
    EXPECT(mix(vec2(one, nan), vec2(one / F(0.0), 2.0), bvec2(false, one > 0.0)) == vec2(1.0, 2.0));
}

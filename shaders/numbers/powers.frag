#version 450
// Powers that GPUs get exactly right, and that Skia's CPU back end only approximates.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    int exact = 0;
    float up = F(1.0), down = F(1.0);
    for (int n = 0; n < 126; n++) {
        exact += int(exp2(F(float(n))) == up) + int(exp2(F(float(-n))) == down);
        up *= 2.0;
        down *= 0.5;
    }
    EXPECT(exact == 252);
    EXPECT(exp2(vec2(F(3.0), F(-2.0))) == vec2(8.0, 0.25));
    EXPECT(near(exp2(F(0.5)), 1.41421));
    EXPECT(exp2(F(200.0)) > 1e38 && exp2(F(-200.0)) < 1e-37);

    EXPECT(pow(2.0, F(10.0)) == 1024.0);
    EXPECT(pow(4.0, F(3.0)) == 64.0);
    EXPECT(pow(vec2(0.5), vec2(F(4.0), F(0.0))) == vec2(0.0625, 1.0));
    EXPECT(near(pow(4.0, F(0.25)), 1.41421));
    EXPECT(near(pow(3.0, F(2.0)), 9.0));

    EXPECT(near(pow(F(1.5), 1.0), 1.5));
    EXPECT(near(pow(vec2(F(1.5), F(3.0)), vec2(2.0)), vec2(2.25, 9.0)));
    EXPECT(near(pow(F(1.5), 5.0), 7.59375));
    EXPECT(near(pow(F(1.25), 8.0), 5.96046));
    EXPECT(near(pow(F(4.0), 1.5), 8.0));
}

#version 450
// More variables cross into what is outlined than it is good to pass.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    #define EIGHT(DO, p) DO(p##0) DO(p##1) DO(p##2) DO(p##3) DO(p##4) DO(p##5) DO(p##6) DO(p##7)
    #define FORTY(DO) EIGHT(DO, a) EIGHT(DO, b) EIGHT(DO, c) EIGHT(DO, d) EIGHT(DO, e)
    #define DECLARE(x) float x = F(1.0);
    #define DOUBLE(x) x += x;
    #define ADD(x) sum += x;
    FORTY(DECLARE)
    float sum = 0.0;
    for (int i = 0; i < 2; i++) {
        if (I(1) > 0) if (I(2) > 0) if (I(3) > 0) if (I(4) > 0) if (I(5) > 0) if (I(6) > 0)
        if (I(7) > 0) if (I(8) > 0) if (I(9) > 0) if (I(10) > i) { FORTY(DOUBLE) }
    }
    FORTY(ADD)
    EXPECT(sum == 160.0);
}

#version 450
// A variable is read before a call that writes it.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

float total;

float addTen() {
    total += 10.0;
    return 1.0;
}

float take(inout float x) { return x++; }

void checks() {
    total = F(3.0);
    EXPECT(total * 2.0 + addTen() == 7.0);
    EXPECT(total + addTen() == 14.0);
    EXPECT(vec3(total, addTen(), total) == vec3(23.0, 1.0, 33.0));

    float x = F(5.0);
    EXPECT(x * 2.0 - take(x) + x == 11.0);
    EXPECT(F(1e8) + (F(-1e8) + x) != F(1e8) + F(-1e8) + x);
}

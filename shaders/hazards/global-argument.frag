#version 450
// A variable is passed by value to a small function that then writes it.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

vec2 cursor;

vec2 swapOut(vec2 kept) {
    cursor = vec2(0.0);
    return kept;
}

float swapOutWithin(float kept) {
    swapOut(vec2(0.0));
    return kept;
}

float clear(inout float cleared, float kept) {
    cleared = 0.0;
    return kept;
}

void checks() {
    cursor = vec2(F(3.0), 4.0);
    vec2 earlier = swapOut(cursor);
    EXPECT(earlier == vec2(3.0, 4.0));
    EXPECT(cursor == vec2(0.0));
    cursor = vec2(F(5.0));
    EXPECT(swapOutWithin(cursor.x * 2.0) == 10.0);
    float own = F(6.0);
    EXPECT(clear(own, own) == 6.0);
}

#version 450
// Loops that every target can keep as a plain for, indices included.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    float squares[6];
    for (int i = 0; i < 6; i++) squares[i] = F(float(i * i));

    float sum = 0.0;
    for (int i = 5; i >= 0; i -= 2) sum += squares[i];
    EXPECT(sum == 35.0);

    for (int row = 0; row < 2; row++) {
        for (int column = 0; column <= 2; column++) sum += squares[row * 3 + column];
    }
    EXPECT(sum == 90.0);

    for (float x = 0.0; x < 1.0; x += 0.25) sum += x;
    EXPECT(sum == 91.5);
}

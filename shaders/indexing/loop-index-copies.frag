#version 450
// Indices that come from a loop index, but not in a form that ES 100 and SkSL accept.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

float table[8];

float at(int index) { return table[index]; }

void checks() {
    for (int i = 0; i < 8; i++) table[i] = F(float(i));

    float copied = 0.0, passed = 0.0, clamped = 0.0;
    for (int i = 0; i < 4; i++) {
        int twice = i * 2;
        copied += table[twice] + table[twice + 1];
        passed += at(i);
        clamped += table[int(min(float(i), 1.0))];
    }
    EXPECT(copied == 28.0);
    EXPECT(passed == 6.0);
    EXPECT(clamped == 3.0);

    // Once folded, this index is a constant out of range, in a branch that never runs.
    int beyond = 8;
    EXPECT((I(0) == 0 ? 1.0 : table[beyond]) == 1.0);
}

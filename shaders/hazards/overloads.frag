#version 450
// Overloads, which SkSL resolves differently, and an out parameter that one path leaves alone.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

int kind(float x) { return I(1); }
int kind(int x) { return I(2); }
int kind(uint x) { return I(3); }

void neverWrites(out float x) {}

void writesIf(bool wanted, inout float x) {
    if (wanted) x = 9.0;
}

void checks() {
    EXPECT(kind(1.0) == 1 && kind(1) == 2 && kind(1u) == 3);

    float kept = 4.0, undefined;
    neverWrites(undefined);
    writesIf(I(0) == 1, kept);
    EXPECT(kept == 4.0);
}

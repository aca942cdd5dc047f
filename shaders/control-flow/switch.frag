#version 450
// Fall-through, a default that is not last, shared labels, and selectors that match nothing.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

int fallThrough(int selector) {
    int sum = 0;
    switch (selector) {
        case 0: sum += 1;
        default: sum += 2;
        case 2: sum += 4; break;
        case -3:
        case 7: sum += 8;
    }
    return sum;
}

int withoutDefault(uint selector) {
    int result = -1;
    switch (selector) {
        case 0xffffffffu: return 5;
        case 1u:
            if (I(0) == 0) break;
            result = 6;
        case 2u: result += 10;
    }
    return result;
}

void checks() {
    EXPECT(fallThrough(I(0)) == 7);
    EXPECT(fallThrough(I(1)) == 6);
    EXPECT(fallThrough(I(2)) == 4);
    EXPECT(fallThrough(I(-3)) == 8);
    EXPECT(withoutDefault(U(0xffffffffu)) == 5);
    EXPECT(withoutDefault(U(1u)) == -1);
    EXPECT(withoutDefault(U(2u)) == 9);
    EXPECT(withoutDefault(U(3u)) == -1);
}

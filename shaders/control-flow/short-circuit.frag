#version 450
// The right side of && and ||, and the arm not chosen, have no effect.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

int calls = 0;

bool counted(bool result) {
    calls++;
    return result;
}

void checks() {
    bool yes = I(1) == 1;
    EXPECT(!(counted(!yes) && counted(yes)) && calls == 1);
    EXPECT((counted(yes) || counted(yes)) && calls == 2);
    EXPECT((yes ? counted(yes) : counted(yes) && counted(yes)) && calls == 3);
    EXPECT((counted(yes) ^^ counted(!yes)) && calls == 5);
}

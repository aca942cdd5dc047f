#version 450
// The counter is read after the loop, written inside it, or passed by reference.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

int shared_counter;

void skip(inout int i) { i += I(2); }
void bump() { shared_counter += I(1); }

void checks() {
    int i;
    for (i = 0; i < 8; i++) {
        if (i == I(5)) break;
    }
    EXPECT(i == 5);

    for (i = 0; i < 8; i += 3) {
        if (i == I(5)) break;
    }
    EXPECT(i == 9);

    int trips = 0;
    for (int k = 0; k < 10; k++, trips++) {
        if (k == I(2)) k = 7;
    }
    EXPECT(trips == 5);

    trips = 0;
    for (int k = 0; k < 10; k++, trips++) skip(k);
    EXPECT(trips == 4);

    trips = 0;
    for (shared_counter = 0; shared_counter < 10; shared_counter++, trips++) bump();
    EXPECT(trips == 5);
}

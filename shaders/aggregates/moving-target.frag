#version 450
// An array that is copied element by element must not move when the copy overwrites what chose it.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct Row {
    int cells[3];
};

void checks() {
    Row rows[2] = Row[](Row(int[](I(0), 4, 5)), Row(int[](I(7), 8, 9)));
    rows[rows[0].cells[0]].cells = int[](1, 2, 3);
    EXPECT(rows[0].cells[2] == 3);
    EXPECT(rows[1].cells[2] == 9);

    Row more[2] = Row[](Row(int[](I(1), 4, 5)), Row(int[](I(0), 8, 9)));
    more[0] = more[more[0].cells[0]];
    EXPECT(more[0].cells[2] == 9);
}

#version 450
// No target has arrays of arrays.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform Grid { float cells[2][3]; };

int total(int row[3]) { return row[0] + row[1] + row[2]; }

void checks() {
    int grid[2][3] = int[][](int[](1, 2, 3), int[](4, 5, I(6)));
    EXPECT(grid[I(1)][I(0)] == 4);
    EXPECT(total(grid[I(1)]) == 15);

    grid[0] = grid[1];
    grid[I(1)][2] = 9;
    EXPECT(grid == int[][](int[](4, 5, 6), int[](4, 5, 9)));

    float cube[2][2][2];
    for (int i = 0; i < 8; i++) cube[i / 4][i / 2 % 2][i % 2] = float(i);
    EXPECT(cube[I(1)][0][I(1)] == 5.0);

    EXPECT(cells[1][0] == 48.0 && cells[I(1)][I(2)] == 80.0);
}

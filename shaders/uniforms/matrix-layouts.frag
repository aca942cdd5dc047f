#version 450
// Row-major and non-square matrices take the numbers in the buffer's order.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform Matrices {
    mat2 columns;
    layout(row_major) mat2 rows;
    mat3x2 wide;
    layout(row_major) mat3x2 wideRows;
    layout(row_major) mat2x3 tallRows[2];
};

void checks() {
    EXPECT(columns == mat2(0.0, 4.0, 16.0, 20.0));
    EXPECT(rows == mat2(32.0, 48.0, 36.0, 52.0));
    EXPECT(rows * vec2(1.0, 0.0) == vec2(32.0, 48.0));
    EXPECT(rows[I(1)][0] == 36.0);
    EXPECT(wide[2] == vec2(96.0, 100.0));
    EXPECT(wideRows == mat3x2(112.0, 128.0, 116.0, 132.0, 120.0, 136.0));
    EXPECT(tallRows[I(1)][1] == vec3(196.0, 212.0, 228.0));
}

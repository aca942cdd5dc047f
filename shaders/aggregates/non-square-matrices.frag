#version 450
// Every operation on matrices that ES 100 and SkSL have no type for.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

mat3x2 doubled(mat3x2 m) { return m * 2.0; }

void checks() {
    mat3x2 wide = mat3x2(F(1.0), 2.0, 3.0, 4.0, 5.0, 6.0);
    mat2x3 tall = transpose(wide);
    EXPECT(tall == mat2x3(1.0, 3.0, 5.0, 2.0, 4.0, 6.0));
    EXPECT(wide * vec3(1.0, 10.0, 100.0) == vec2(531.0, 642.0));
    EXPECT(vec2(1.0, 10.0) * wide == vec3(21.0, 43.0, 65.0));
    EXPECT(wide * tall == mat2(35.0, 44.0, 44.0, 56.0));
    EXPECT((tall * wide)[2] == vec3(17.0, 39.0, 61.0));
    EXPECT(mat2(0.0, 1.0, 1.0, 0.0) * wide == mat3x2(2.0, 1.0, 4.0, 3.0, 6.0, 5.0));
    EXPECT(doubled(wide) - wide == wide);
    EXPECT(matrixCompMult(wide, wide)[1] == vec2(9.0, 16.0));
    EXPECT(outerProduct(wide[0], tall[0]) == mat3x2(1.0, 2.0, 3.0, 6.0, 5.0, 10.0));

    wide[I(2)][I(0)] = 7.0;
    EXPECT(mat3(wide)[2] == vec3(7.0, 6.0, 1.0));
}

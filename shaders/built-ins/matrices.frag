#version 450
// Transposes, determinants, inverses and outer products of each size.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    mat2 two = mat2(F(1.0), 2.0, 3.0, 4.0);
    mat3 three = mat3(F(2.0), 1.0, 3.0, -1.0, 3.0, 2.0, 4.0, 1.0, 1.0);
    mat4 four = mat4(F(1.0), 2.0, -1.0, 3.0, 2.0, 1.0, 4.0, -2.0, 3.0, -1.0, 2.0, 1.0, -2.0, 3.0, 1.0, 2.0);

    EXPECT(transpose(two) == mat2(1.0, 3.0, 2.0, 4.0));
    EXPECT(transpose(three)[1] == vec3(1.0, 3.0, 1.0));
    EXPECT(transpose(four)[3] == vec4(3.0, -2.0, 1.0, 2.0));
    EXPECT(near(determinant(two), -2.0));
    EXPECT(near(determinant(three), -28.0));
    EXPECT(near(determinant(four), 128.0));

    vec4 v = vec4(1.0, -2.0, 3.0, 5.0);
    EXPECT(near(inverse(two) * (two * v.xy), v.xy));
    EXPECT(near(inverse(three) * (three * v.xyz), v.xyz));
    EXPECT(near(inverse(four) * (four * v), v));
    EXPECT(outerProduct(two[0], two[1]) == mat2(3.0, 6.0, 4.0, 8.0));
    EXPECT(outerProduct(four[0], v)[2] == vec4(3.0, 6.0, -3.0, 9.0));
}

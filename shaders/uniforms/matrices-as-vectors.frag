#version 450
// Slang keeps a matrix as an array of vectors, and spells out its transpose wherever it is used.
//! optimize = true
//! inputs = { data = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]] }
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform Storage { vec4 data[3]; };

void checks() {
    vec4 a = data[0], b = data[1], c = data[2];
    mat4x3 wide = mat4x3(a.x, b.x, c.x, a.y, b.y, c.y, a.z, b.z, c.z, a.w, b.w, c.w);
    EXPECT(vec3(F(1.0), 0.0, 2.0) * wide == vec4(19.0, 22.0, 25.0, 28.0));
    EXPECT(wide * vec4(F(1.0), 0.0, 0.0, 2.0) == vec3(9.0, 21.0, 33.0));
    EXPECT(wide[1] == vec3(2.0, 6.0, 10.0) && wide[I(3)] == vec3(4.0, 8.0, 12.0));
    mat2 corner = mat2(a.x, b.x, a.y, b.y);
    EXPECT(corner * corner * vec2(F(1.0), 0.0) == vec2(11.0, 35.0));
    EXPECT(mat2(a.x, b.x, b.y, a.y) * vec2(F(1.0), 1.0) == vec2(7.0, 7.0));
}

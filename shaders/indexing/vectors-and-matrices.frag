#version 450
// Run-time indices on components, columns and elements.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    vec4 v = vec4(1.0, 2.0, 3.0, 4.0);
    v[I(2)] = 9.0;
    EXPECT(v == vec4(1.0, 2.0, 9.0, 4.0));
    EXPECT((v * 2.0)[I(3)] == 8.0);
    EXPECT(v.wzy[I(1)] == 9.0);

    bvec3 flags = bvec3(false);
    flags[U(1u)] = true;
    EXPECT(flags == bvec3(false, true, false));

    mat3 m = mat3(1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0);
    m[I(1)][I(2)] = 0.0;
    m[I(0)].y = -1.0;
    m[I(2)] = m[I(1)];
    EXPECT(m == mat3(1.0, -1.0, 3.0, 4.0, 5.0, 0.0, 4.0, 5.0, 0.0));
}

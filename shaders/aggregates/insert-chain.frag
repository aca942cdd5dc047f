#version 450
// Optimised, each assignment is an insert into a copy of the whole struct.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct Wide { float a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r; };

void checks() {
    Wide wide;
    wide.a = F(1.0); wide.b = F(2.0); wide.c = F(3.0); wide.d = F(4.0); wide.e = F(5.0); wide.f = F(6.0);
    wide.g = F(7.0); wide.h = F(8.0); wide.i = F(9.0); wide.j = F(10.0); wide.k = F(11.0); wide.l = F(12.0);
    wide.m = F(13.0); wide.n = F(14.0); wide.o = F(15.0); wide.p = F(16.0); wide.q = F(17.0); wide.r = F(18.0);
    Wide both[2] = Wide[](wide, wide);
    EXPECT(both[I(1)].a == 1.0 && both[I(0)].r == 18.0);
}

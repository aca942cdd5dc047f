#version 450
// Structs nested six deep. WebGL allows four.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct A { float value; };
struct B { A a; int tag; };
struct C { B b; };
struct D { C c[2]; };
struct E { D d; };
struct Top { E e; bool seen; };

layout(binding = 0) uniform Nested { vec4 before; Top given; };

Top touched(Top top) {
    top.e.d.c[I(1)].b.a.value += 1.0;
    return top;
}

void checks() {
    C leaf = C(B(A(F(2.0)), 7));
    Top top = Top(E(D(C[](leaf, leaf))), true);
    Top changed = touched(top);
    EXPECT(changed.e.d.c[1].b == B(A(3.0), 7) && changed.e.d.c[0] == leaf);
    EXPECT(changed != top);
    EXPECT(touched(given).e.d.c[1].b.a.value == 49.0);
}

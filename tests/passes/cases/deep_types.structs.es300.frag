#version 450
// Five levels of structs.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
struct A { float x; };
struct B { A a; };
struct C { B b; };
struct D { C c; };
struct E { D d; };

void main() {
    E e;
    e.d.c.b.a.x = uv.x;
    color = vec4(e.d.c.b.a.x);
}

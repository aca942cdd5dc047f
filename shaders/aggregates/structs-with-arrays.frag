#version 450
// Structs that hold arrays, which ES 100 and SkSL cannot assign, compare or return.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct Path {
    vec2 points[2];
    bool closed;
};

struct Drawing {
    Path paths[2];
    int layer;
};

Path line(float x) {
    return Path(vec2[](vec2(x, 0.0), vec2(x, 1.0)), false);
}

void checks() {
    Drawing first = Drawing(Path[](line(F(1.0)), line(F(2.0))), 3);
    Drawing second = first;
    EXPECT(first == second);

    second.paths[1].points[0].y = 5.0;
    EXPECT(first != second && first.paths[0] == second.paths[0]);

    first.paths[I(0)] = second.paths[I(1)];
    EXPECT(first.paths[0].points[0] == vec2(2.0, 5.0));
}

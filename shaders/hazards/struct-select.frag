#version 450
// A choice between two structs, which WebGL refuses as a ternary.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct Hit {
    float distance;
    int id;
};

Hit nearer(Hit a, Hit b) { return a.distance < b.distance ? a : b; }

void checks() {
    EXPECT(nearer(Hit(F(1.0), 1), Hit(2.0, 2)).id == 1);
    EXPECT(nearer(Hit(F(3.0), 1), Hit(2.0, 2)) == Hit(2.0, 2));
}

#version 450
// Booleans and unsigned integers as uniforms.
//! inputs = { on = true, off = false, mask = [false, true, false], count = 7, delta = [-3, 4] }
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform Settings {
    bool on;
    bool off;
    bvec3 mask;
    uint count;
    ivec2 delta;
    uvec2 sizes[2];
};

void checks() {
    EXPECT(on && !off);
    EXPECT(mask == bvec3(false, true, false));
    EXPECT(count - 8u > 100u);
    EXPECT(delta == ivec2(-3, 4));
    EXPECT(sizes[I(1)] == uvec2(64u, 68u));
}

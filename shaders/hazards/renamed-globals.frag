#version 450
// Skia's GPU back end puts `u` before a uniform's name, and `_` and more after any global's.
//! inputs = { v = 4 }
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform Values { float v; };
float uv, a_, a_x, gl;

float sum() { return uv + a_ + a_x + gl; }
float average(float x) { return 0.5 * x; }

void checks() {
    uv = v + 1.0;
    a_ = 1.0;
    a_x = 2.0;
    gl = 3.0;
    EXPECT(sum() == 11.0 && average(2.0) == 1.0);
}

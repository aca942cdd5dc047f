#version 450
// Linked with attributes.vert.
//! inputs = { joints = [-3, 8], flags = 13, weights = [0.25, 0.75], turn = [[1, 2], [3, 4]], placement = [[1, 2], [3, 4], [5, 6]] }
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(location = 0) in vec4 numbers;
layout(location = 1) in vec4 placed;

void checks() {
    EXPECT(near(numbers, vec4(-3.0, 8.0, 6.0, 0.75)));
    EXPECT(near(placed, vec4(3.0, 4.0, 6.0, 8.0)));
}

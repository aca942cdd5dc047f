#version 450
// Linked with shared-uniforms.vert, which has other names for the same bindings, and the same for others.
//! inputs = { scene = { count = 3 }, world = { size = 3 } }
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

precision highp float;
precision highp int;

struct Joint {
    vec4 lines[2];
};

layout(binding = 0) uniform World {
    int size;
    Joint joints[3];
    highp vec4 colors[2];
} world;
layout(binding = 3) uniform FragmentOnly { vec2 unused; float scale; } own;
layout(binding = 2) uniform sampler2D relief;
layout(push_constant) uniform Push { layout(offset = 4) int second; } push;

layout(location = 0) in vec4 numbers;
layout(location = 1) in vec4 height;

void checks() {
    EXPECT(near(numbers, vec4(192.0, 132.0, 0.0, 8.0)));
    EXPECT(world.size == 3 && world.joints[2].lines[0].y == 84.0 && world.colors[0].x == 112.0);
    EXPECT(own.scale == 8.0 && push.second == 4);
    EXPECT(texel(height) == 0x203110 && texel(texture(relief, vec2(0.8, 0.7))) == 0x206200);
}

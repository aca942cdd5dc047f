#version 450
// The matrix makes WebGL 1 split the array of lamps, while the struct inside each lamp stays whole.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct Glow {
    float weights[2];
    vec3 tint;
};

struct Lamp {
    mat2 turn;
    Glow glow;
};

layout(push_constant, row_major) uniform Scene {
    float first;
    Lamp lamps[2];
} scene;

layout(binding = 1) uniform Room {
    float size;
    Glow glow;
} rooms[2];

void checks() {
    EXPECT(scene.lamps[0].glow.weights[1] == 36.0);
    EXPECT(scene.lamps[1].glow.weights[1] == 84.0);
    EXPECT(scene.lamps[I(1)].glow.tint.y == 100.0);
    EXPECT(scene.lamps[1].turn[0].y == 72.0);
    EXPECT(rooms[1].glow.weights[1] == 32.0);
}

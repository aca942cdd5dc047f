#version 450
// Run-time indices into uniforms. Each number is its own byte offset.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct Lamp {
    vec3 tint;
    float reach[2];
};

layout(binding = 0) uniform Scene {
    vec4 points[40];
    Lamp lamps[3];
    mat3 bases[2];
} scene;

void checks() {
    EXPECT(scene.points[I(0)].x == 0.0 && scene.points[I(39)].w == 636.0);
    EXPECT(scene.points[I(17)][I(1)] == 276.0);
    EXPECT(scene.lamps[I(2)].tint == vec3(736.0, 740.0, 744.0));
    EXPECT(scene.lamps[I(1)].reach[I(1)] == 720.0);
    EXPECT(scene.bases[I(1)][I(2)][I(1)] == 868.0);
}

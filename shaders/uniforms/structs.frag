#version 450
// Struct uniforms and arrays of them, read by member and as a whole. Each number is its own byte offset.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct Range {
    float low;
    int steps;
};

struct Lamp {
    vec3 tint;
    Range range;
};

layout(binding = 0) uniform Scene {
    Lamp sun;
    Lamp lamps[2];
} scene;

float total(Lamp lamp) { return lamp.tint.z + lamp.range.low + float(lamp.range.steps); }

void checks() {
    EXPECT(scene.sun.range.steps == 20);
    EXPECT(total(scene.sun) == 44.0);
    EXPECT(total(scene.lamps[I(1)]) == 236.0);

    Lamp copies[2] = scene.lamps;
    EXPECT(copies[0].tint == vec3(32.0, 36.0, 40.0));
}

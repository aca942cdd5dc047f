#version 450
// Linked with varyings.vert.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct Patch {
    vec3 direction;
    float blend[2];
};

layout(location = 0) in vec2 position;
layout(location = 1) in Patch surface;
layout(location = 4) in mat3x2 basis;
layout(location = 7) flat in ivec2 cell;
layout(location = 8) flat in uint mask;
layout(location = 9) in More { vec2 both[2]; } extras;

void checks() {
    EXPECT(near(position * 2.0 + 2.0, gl_FragCoord.xy));
    EXPECT(near(surface.direction, vec3(1.0, 2.0, 3.0)) && near(surface.blend[I(1)], 5.0));
    EXPECT(near(basis * vec3(0.0, 1.0, 1.0), vec2(18.0, 20.0)));
    EXPECT(cell == ivec2(-12, 1300) && mask == 14u);
    EXPECT(near(extras.both[I(1)], vec2(17.0, 18.0)));
}

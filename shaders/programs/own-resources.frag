#version 450
// Linked with own-resources.vert, whose texture and block have the same names and other bindings.
//! inputs = { settings = { lift = 5, gain = 7 } }
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 2) uniform Settings { float gain; } settings;
layout(binding = 4) uniform sampler2D t;

layout(location = 0) in vec4 height;
layout(location = 1) in float lift;

void checks() {
    EXPECT(near(lift, 5.0));
    EXPECT(settings.gain == 7.0);
    EXPECT(texel(height) == 0x103500);
    EXPECT(texel(texture(t, vec2(0.8, 0.7))) == 0x406200);
}

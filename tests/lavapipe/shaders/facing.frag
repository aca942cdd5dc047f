#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(location = 0, component = 0) in float across;
layout(location = 0, component = 1) in float down;
layout(location = 0) out vec4 color;

void main() {
    // Through the hole, the other side shows.
    if (distance(vec2(across, down), vec2(0.5)) < 0.3) discard;
    color = vec4(across, down, gl_FrontFacing, 1.0);
}

#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
// The instances cross each other.
layout(location = 0) in vec3 position;
layout(location = 0) out vec2 place;
layout(location = 1) flat out int instance;

void main() {
    place = position.xy;
    instance = gl_InstanceIndex;
    // The last lies at the very depth of the first.
    float slope = 0.13 * float(instance % 3) - 0.17;
    gl_Position = vec4(0.61 * position.xy + 0.09 * float(instance) - 0.14, 0.5, 1.0);
    if (instance % 3 != 0) gl_Position.z += slope * (position.x + 0.37 * position.y);
}

#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(location = 0) in vec3 place;
layout(location = 0) out vec4 color;

void main() {
    gl_FragDepth = 0.2 + 0.3 * dot(place.xy, place.xy) + 0.07 * place.z;
    color = vec4(gl_FragDepth, place.z, 0.5, 1.0);
}

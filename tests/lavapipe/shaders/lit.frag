#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(location = 0) in Surface {
    vec3 normal;
    vec2 uv;
} surface;
layout(location = 0) out vec4 color;

void main() {
    float light = 0.6 + 0.4 * dot(normalize(surface.normal), vec3(0.0, 0.6, 0.8));
    color = vec4(vec3(surface.uv, 0.8) * light, 1.0);
}

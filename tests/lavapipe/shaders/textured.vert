#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
// `knobs` scales and shifts the texture.
layout(location = 0) in vec3 position;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec2 at;

void main() {
    at = uv * knobs.xy + knobs.zw;
    gl_Position = camera * vec4(position, 1.0);
}

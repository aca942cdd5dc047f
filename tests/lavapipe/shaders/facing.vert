#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(location = 0) in vec3 position;
layout(location = 2) in vec2 uv;
layout(location = 0, component = 0) out float across;
layout(location = 0, component = 1) out float down;

void main() {
    across = uv.x;
    down = uv.y;
    gl_Position = camera * vec4(position, 1.0);
}

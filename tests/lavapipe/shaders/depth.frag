#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(location = 0) in vec2 place;
layout(location = 1) flat in int instance;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(0.5 + 0.5 * place, float(instance) / 3.0, 1.0);
}

#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(location = 0) in vec3 place;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 coordinates;

void main() {
    color = vec4(0.5 + 0.5 * sin(2.0 * place), 1.0);
    coordinates = vec4(gl_FragCoord.x / 128.0, gl_FragCoord.zw, 1.0);
}

#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(binding = 1) uniform sampler2D image;
layout(location = 0) in vec2 at;
layout(location = 0) out vec4 color;

void main() {
    color = texture(image, at);
}

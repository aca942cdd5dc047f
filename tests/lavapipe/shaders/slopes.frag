#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
layout(binding = 1) uniform sampler2D image;
layout(location = 0) in vec2 at;
layout(location = 0) out vec4 colors[3];

void main() {
    colors[0] = texture(image, at, 1.5);
    colors[1] = textureGrad(image, at, vec2(0.3 * at.x, 0.0), vec2(0.0, 0.1 * at.y));
    // At a triangle's edge, these need the pixels outside it.
    colors[2] = vec4(0.5 + 6.0 * dFdxFine(at), 0.5 + 6.0 * dFdyFine(at.y), 1.0);
}

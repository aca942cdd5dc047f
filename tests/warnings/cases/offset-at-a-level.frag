#version 450
//! es100:
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D image;

void main() {
    color = textureLodOffset(image, uv, 0.0, ivec2(1, 0));
}

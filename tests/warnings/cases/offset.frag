#version 450
//! es100: approximate-offset
//! es300:
//! sksl:
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D image;

void main() {
    color = textureOffset(image, uv, ivec2(1, 0));
}

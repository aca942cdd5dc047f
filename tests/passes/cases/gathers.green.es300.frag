#version 450
// Four samples at the centres of texels.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D image;

void main() {
    color = textureGather(image, uv, 1);
}

#version 450
// A child gives halves.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D image;

void main() {
    color = texture(image, uv) * 4000.0;
}

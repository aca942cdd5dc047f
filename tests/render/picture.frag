#version 450

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D picture;
layout(constant_id = 0) const float GAIN = 1.0;

void main() {
    color = texture(picture, uv) * GAIN;
}

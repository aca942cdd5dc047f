#version 450
// An image meets its sampler.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform texture2D picture;
layout(binding = 1) uniform sampler linear;

void main() {
    color = texture(sampler2D(picture, linear), uv);
}

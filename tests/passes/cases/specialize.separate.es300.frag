#version 450
// An image cannot be passed without its sampler.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform texture2D picture;
layout(binding = 1) uniform sampler linear;
vec4 tap(texture2D from) { return texture(sampler2D(from, linear), uv); }

void main() {
    color = tap(picture);
}

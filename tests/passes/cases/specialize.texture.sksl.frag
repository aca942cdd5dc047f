#version 450
// A texture cannot be passed.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D image;
vec4 tap(sampler2D from) { return texture(from, uv); }

void main() {
    color = tap(image);
}

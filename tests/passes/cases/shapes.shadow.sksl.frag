#version 450
// A comparison is one tap of red.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2DShadow depths;

void main() {
    color = vec4(texture(depths, vec3(uv, 0.5)));
}

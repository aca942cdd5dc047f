#version 450
//! es100: (mip-level-in-loop)
//! es300:
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };
layout(binding = 0) uniform sampler2D image;

void main() {
    for (int i = 0; i < min(n, 4); i++) color = texture(image, uv * float(i));
}

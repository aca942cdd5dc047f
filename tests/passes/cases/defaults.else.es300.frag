#version 450
// One arm only gives a constant.
//! optimize = true
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };
layout(binding = 0) uniform sampler2D image;

void main() {
    vec4 tint = vec4(1.0);
    if (n > 0) tint = texture(image, uv);
    color = tint * tint;
}

#version 450
// A fetch samples the centre of the texel.
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };
layout(binding = 0) uniform sampler2D image;

void main() {
    color = texelFetch(image, ivec2(n), 0);
}

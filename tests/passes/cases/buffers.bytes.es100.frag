#version 450
// A texel holds the bytes of one word.
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };
layout(binding = 0) readonly buffer Bars { float scale; float heights[]; };

void main() {
    color = vec4(heights[n]);
}

#version 450
// An array of textures takes only constant indices.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };
layout(binding = 0) uniform sampler2D pictures[2];

void main() {
    color = texture(pictures[n], uv);
}

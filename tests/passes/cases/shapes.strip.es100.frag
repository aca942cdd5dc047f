#version 450
// Layers lie below each other.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };
layout(binding = 0) uniform sampler2DArray layers;

void main() {
    color = texture(layers, vec3(uv, n));
}

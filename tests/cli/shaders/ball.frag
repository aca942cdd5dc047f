#version 450
layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 color;
layout(location = 2) out vec4 surface;
layout(binding = 0) uniform Sun { vec3 toward; };

void main() {
    color = vec4(vec3(1.0, 0.6, 0.2) * (0.5 + 0.5 * dot(normal, toward)), 1.0);
    surface = vec4(normal * 0.5 + 0.5, 1.0);
}

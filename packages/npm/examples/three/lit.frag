#version 450
layout(location = 0) in vec3 facing;
layout(location = 0) out vec4 color;
layout(binding = 1) uniform Look { vec3 lit; vec3 shaded; vec3 toLight; };

void main() {
    color = vec4(mix(shaded, lit, max(dot(normalize(facing), normalize(toLight)), 0.0)), 1.0);
}

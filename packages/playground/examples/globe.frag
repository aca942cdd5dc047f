#version 450
// Two linked stages. Vulkan matches their varyings by location
// and WebGL by name, so the translation makes the names agree.

layout(location = 0) in vec2 place;
layout(location = 1) in vec3 facing;
layout(location = 0) out vec4 color;

layout(binding = 1) uniform Look { vec3 rimColor; };
layout(binding = 2) uniform sampler2D skin;

void main() {
    vec3 n = normalize(facing);
    float sun = max(dot(n, vec3(-0.48, -0.6, -0.64)), 0.0);
    float rim = pow(1.0 - abs(n.z), 3.0);
    vec3 ground = texture(skin, fract(place)).rgb;
    ground *= 0.35 + 0.8 * sun;
    color = vec4(ground + rim * rimColor, 1.0);
}

#version 450
layout(binding = 0) uniform Frame {
    layout(offset = 128) vec3 sunDirection;
} frame;
layout(binding = 1) uniform sampler2D albedo;
layout(location = 0) in vec3 normal;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    float light = 0.2 + 0.8 * max(dot(normalize(normal), frame.sunDirection), 0.0);
    color = vec4(texture(albedo, uv).rgb * light, 1.0);
}

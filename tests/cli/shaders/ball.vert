#version 450
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 outNormal;

void main() {
    outNormal = normal;
    gl_Position = vec4(position.xy * 0.875, position.z * 0.25 + 0.5, 1.0);
}

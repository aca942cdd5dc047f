#version 450
// A program as engines write it. Both stages share the block, under different names.
layout(binding = 0) uniform Camera {
    mat4 projection;
    mat4 view;
    vec3 sunDirection;
} camera;
layout(push_constant) uniform Object {
    mat4 model;
} object;
layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec2 inTexCoord;
layout(location = 0) out vec3 normal;
layout(location = 1) out vec2 uv;

void main() {
    normal = mat3(object.model) * inNormal;
    uv = 3.0 * inTexCoord;
    gl_Position = camera.projection * camera.view * object.model * vec4(inPosition, 1.0);
}

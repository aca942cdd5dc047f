#version 450
// three.js finds the attributes and fills in the matrices by these names.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 outNormal;
layout(binding = 0) uniform Scene { mat4 projectionMatrix; mat4 modelViewMatrix; mat3 normalMatrix; };

void main() {
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    outNormal = normalMatrix * normal;
}

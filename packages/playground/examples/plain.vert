#version 450
// The playground feeds attributes by their names:
// position, normal, uv and color.

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec2 outUv;

void main() {
    gl_Position = vec4(position.xy, 0.5 + 0.5 * position.z, 1.0);
    outUv = uv;
}

#version 450
// The playground feeds attributes by their names:
// position, normal, uv and color.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec2 outUv;
layout(location = 1) out vec3 outNormal;

layout(binding = 0) uniform Motion { float swell; float time; };

void main() {
    float wave = sin(19.0 * uv.y + 2.0 * time);
    vec3 moved = position + 0.03 * swell * wave * normal;
    gl_Position = vec4(moved.xy, 0.5 + 0.4 * moved.z, 1.0);
    outUv = vec2(2.0 * uv.x + 0.05 * time, uv.y);
    outNormal = normal;
}

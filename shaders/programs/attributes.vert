#version 450
// Integer, array and matrix attributes.

layout(location = 0) in vec2 corner;
layout(location = 1) in ivec2 joints;
layout(location = 2) in uint flags;
layout(location = 3) in float weights[2];
layout(location = 5) in mat2 turn;
layout(location = 7) in mat3x2 placement;
layout(location = 0) out vec4 numbers;
layout(location = 1) out vec4 placed;

void main() {
    gl_Position = vec4(corner, 0.0, 1.0);
    numbers = vec4(joints, flags >> 1, weights[flags & 1u]);
    placed = vec4(turn[1], placement * vec3(1.0, 0.0, 1.0));
}

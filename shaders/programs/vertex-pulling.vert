#version 450
// No attributes: the corners and a matrix come from storage buffers, in which each float is its own byte offset.

layout(binding = 0, std430) readonly buffer Corners { vec2 corners[]; };
layout(binding = 2, std430) readonly buffer Poses { layout(row_major) mat4x3 poses[]; };
layout(binding = 3, std430) readonly buffer Indices { uint indices[]; };
layout(location = 0) out vec4 posed;

void main() {
    float corner = corners[gl_VertexIndex + 100].x / 8.0 - 100.0;
    gl_Position = vec4(corner == 1.0 ? 3.0 : -1.0, corner == 2.0 ? 3.0 : -1.0, 0.0, 1.0);
    uint pose = indices[gl_InstanceIndex + 4] & 255u;
    posed = vec4(poses[pose] * vec4(0.0, 1.0, 0.0, 0.0), poses.length());
}

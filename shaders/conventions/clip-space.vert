#version 450
// A triangle at a quarter of Vulkan's depth range, with an early return.

layout(location = 0) in vec2 corner;
layout(location = 0) out float outHeight;

void main() {
    outHeight = corner.y * 0.5 + 0.5;
    gl_Position = vec4(corner, 0.25, 1.0) * 2.0;
    if (corner.x > 0.0) return;
    gl_PointSize = 1.0;
}

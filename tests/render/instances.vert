#version 460
// Vulkan's instance index starts at the base instance.

layout(location = 0) out vec4 numbers;
out float gl_ClipDistance[2];

void main() {
    numbers = vec4(gl_InstanceIndex, gl_BaseInstance, gl_BaseVertex, gl_DrawID);
    gl_ClipDistance[0] = 1.0;
    gl_ClipDistance[1] = float(gl_VertexIndex);
}

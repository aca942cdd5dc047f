#version 460
// A draw that starts at neither vertex 0 nor instance 0. Each instance covers one more column than the next.
#extension GL_EXT_multiview : require

layout(location = 0) in vec2 corner;
layout(location = 0) out vec4 indices;

void main() {
    int vertex = gl_VertexIndex - gl_BaseVertex, instance = gl_InstanceIndex - gl_BaseInstance;
    float right = 1.0 - 0.5 * float(instance);
    gl_Position = vec4(vertex == 1 ? right - 16.0 : right, 4.0 * corner.y + 3.0, -0.1 * float(instance), 1.0);
    indices = vec4(gl_InstanceIndex, gl_BaseVertex, gl_DrawID, gl_ViewIndex);
}

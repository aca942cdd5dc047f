#version 450
// Linked with draw-parameters.vert.
//! instances = 3
//! inputs = { base_vertex = 5, base_instance = 7, draw_index = 2, view_index = 3 }
//! red = [90, 90, 80, 70]
//! pixels = [{ at = [3, 2], is = [70, 50, 20, 60] }]
#extension GL_EXT_multiview : require

layout(location = 0) in vec4 indices;
layout(location = 0) out vec4 color;

void main() {
    color = (indices + vec4(0, 0, 0, gl_ViewIndex)) * 10.0 / 255.0;
}

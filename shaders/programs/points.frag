#version 450
// Linked with points.vert.
//! points = true
//! red = [32, 96, 159, 223]

layout(location = 0) out vec4 color;

void main() {
    color = vec4(gl_PointCoord.x, 0.0, 0.0, 1.0);
}

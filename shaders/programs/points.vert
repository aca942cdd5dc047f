#version 450
// Three points on top of each other, as large as the picture.

invariant gl_Position;

void main() {
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
    gl_PointSize = 4.0;
}

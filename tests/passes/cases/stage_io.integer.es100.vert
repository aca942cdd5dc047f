#version 450
// An integer attribute arrives as a float.
layout(location = 0) in int corner;

void main() {
    gl_Position = vec4(corner);
}

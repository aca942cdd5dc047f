#version 450
// WebGL 1 has only float colours.
layout(location = 0) out int id;

void main() {
    id = 7;
}

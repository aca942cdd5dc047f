#version 450
// Its input does not fit the output of quad.vert.
layout(location = 0) in vec4 normal;
layout(location = 0) out vec4 color;

void main() {
    color = normal;
}

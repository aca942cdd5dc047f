#version 450
// Only the lowest colour is returned.
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 normal;

void main() {
    color = vec4(1.0);
    normal = vec4(0.5);
}

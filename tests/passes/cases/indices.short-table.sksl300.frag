#version 450
// A short table is read through a tree, though any index is legal. A long one is filled and indexed.
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

const float few[3] = float[](0.1, 0.4, 0.9);
const float many[9] = float[](0.0, 0.1, 0.2, 0.3, 0.5, 0.6, 0.7, 0.8, 1.0);

void main() {
    color = vec4(few[n], many[n], 0.0, 1.0);
}

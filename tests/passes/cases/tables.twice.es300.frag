#version 450
// A constant array that is used twice.
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    const float WEIGHTS[3] = float[](0.25, 0.5, 0.25);
    color = vec4(WEIGHTS[n], WEIGHTS[n + 1], 0.0, 1.0);
}

#version 450
// Shifts and masks by constants.
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    color = vec4((n >> 4) & 15);
}

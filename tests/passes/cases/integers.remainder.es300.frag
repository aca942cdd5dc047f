#version 450
// A remainder by a power of two.
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    color = vec4(n % 8);
}

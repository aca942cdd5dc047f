#version 450
// The bound is proved from the `min`.
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    for (int i = 0; i < min(n, 8); i++) color.x = float(i);
}

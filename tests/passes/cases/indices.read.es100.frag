#version 450
// A short array is read through a tree.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    color = vec4(uv[n]);
}

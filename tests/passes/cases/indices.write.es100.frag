#version 450
// A write scans the elements.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    float bins[8];
    bins[n] = uv.x;
    color = vec4(bins[3]);
}

#version 450
// A local is declared where it is first written.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    float x;
    if (n > 0) {
        x = sin(uv.x);
        color = vec4(x, x, 0.0, 1.0);
    }
}

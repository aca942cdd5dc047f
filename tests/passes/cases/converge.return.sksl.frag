#version 450
// Pixels return at different places, and the result is differentiated.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };
float edge(float x) {
    if (n > 0) {
        if (x < dFdx(x)) return 1.0;
    }
    return 0.0;
}

void main() {
    color = vec4(dFdx(edge(uv.x)));
}

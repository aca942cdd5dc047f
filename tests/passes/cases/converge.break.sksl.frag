#version 450
// Pixels leave a loop on different trips.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    float x = uv.x;
    for (int i = 0; i < n; i++) {
        if (i == 0) x += dFdx(x);
        if (x > 1.0) break;
        x *= 2.0;
    }
    color = vec4(dFdy(x));
}

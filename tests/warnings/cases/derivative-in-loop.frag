#version 450
//! es100: derivative-in-loop
//! es300: derivative-in-loop
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    for (int i = 0; i < 4; i++) {
        if (i == n) break;
        color.x = dFdx(uv.x * float(i));
    }
}

#version 450
// A derivative in a block that is left from two levels in.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    switch (n) {
        case 0: if (uv.x < 0.0) break; color.x = 1.0;
        case 1: color.y = dFdx(uv.x);
    }
    color.w = 1.0;
}

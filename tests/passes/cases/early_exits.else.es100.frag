#version 450
// An early exit becomes an `else`.
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    switch (n) {
        case 0: color.x = 1.0; break;
        case 1: color.y = 1.0; break;
        default: color.z = 1.0;
    }
    color.w = 1.0;
}

#version 450
// A case that falls into the next.
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    switch (n) {
        case 0: color.x = 1.0;
        case 1: color.y = 1.0; break;
        default: color.z = 1.0;
    }
}

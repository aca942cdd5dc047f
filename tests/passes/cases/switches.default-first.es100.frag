#version 450
// A default that is not last.
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    switch (n) {
        default: color.x = 1.0;
        case 1: color.y = 1.0;
    }
}

#version 450
// A `continue` inside what was a switch.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    for (int i = 0; i < 4; i++) {
        switch (n) {
            case 0: if (uv.x < 0.0) break; color.x = 1.0;
            case 1: continue;
        }
        color.y = float(i);
    }
}

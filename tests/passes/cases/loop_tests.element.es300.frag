#version 450
// The element of the last trip is used after the loop.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { vec4 steps[8]; };

void main() {
    int i = 0;
    do {
        color = steps[i++];
    } while (color.x < uv.x);
}

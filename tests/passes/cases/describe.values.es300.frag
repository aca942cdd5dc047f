#version 450
// Values are named for how they are made, and where they go.
//! optimize = true
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D image;

void main() {
    vec4 found = texture(image, uv);
    float turn = uv.x * 6.0;
    color = found * found + sin(turn) * cos(turn);
}

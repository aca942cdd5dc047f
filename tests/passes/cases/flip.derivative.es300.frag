#version 450
// With y flipped, the next row is the one before.
//! flip_y = true
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(dFdy(uv), dFdx(uv));
}

#version 450
//! es100: dropped-interpolation
//! es300: (provoking-vertex)
layout(location = 0) out vec4 color;
layout(location = 0) flat in vec4 tint;

void main() {
    color = tint;
}

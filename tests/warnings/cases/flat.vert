#version 450
//! es300: provoking-vertex
layout(location = 0) in vec2 uv;
layout(location = 0) flat out vec4 tint;

void main() {
    tint = uv.xyxy;
    gl_Position = uv.xyxy;
}

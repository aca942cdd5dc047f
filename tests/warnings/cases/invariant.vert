#version 450
//! es100: dropped-invariant
//! es300:
layout(location = 0) in vec2 uv;
layout(location = 0) invariant out vec2 at;

void main() {
    at = uv;
    gl_Position = uv.xyxy;
}

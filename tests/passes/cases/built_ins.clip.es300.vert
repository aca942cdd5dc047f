#version 450
// A clip distance becomes a varying.
layout(location = 0) in vec2 uv;

void main() {
    gl_ClipDistance[0] = uv.x;
    gl_Position = uv.xyxy;
}

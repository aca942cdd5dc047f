#version 450
//! es300:
layout(location = 0) in vec2 uv;
layout(push_constant) uniform Push { int n; };
layout(location = 0) flat out int instance;

void main() {
    instance = gl_InstanceIndex + n;
    gl_Position = uv.xyxy;
}

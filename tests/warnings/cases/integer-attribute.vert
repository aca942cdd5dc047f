#version 450
//! es100: float-attribute
//! es300:
layout(location = 0) in uint joint;

void main() {
    gl_Position = vec4(joint);
}

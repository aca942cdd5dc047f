#version 300 es
precision highp float;
precision highp int;

layout(std140) uniform Look {
    float blue;
};

layout(location = 0) in vec2 position;
out vec2 outUv;

void main() {
    outUv = position * 0.5 + 0.5;
    gl_Position = vec4(position, 0.0, 1.0);
}

#version 300 es
precision highp float;
precision highp int;

layout(std140) uniform Look {
    float blue;
};

in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(uv * 0.75, blue, 1.0);
    color.xyz *= color.w;
}

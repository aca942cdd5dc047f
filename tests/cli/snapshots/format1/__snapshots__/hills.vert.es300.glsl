#version 300 es
precision highp float;
precision highp int;

layout(std140) uniform Views {
    vec4 shift;
} views[2];

layout(std140) uniform Clock {
    float time;
};

uniform highp sampler2D t;
uniform highp sampler2D masks[2];

layout(location = 0) in vec2 position;

void main() {
    float height = textureLod(t, position, 0.0).x + textureLod(masks[1], position, 0.0).x;
    gl_Position = vec4(position, height, time) + views[1].shift;
}

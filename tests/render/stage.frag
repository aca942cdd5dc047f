#version 450
#extension GL_EXT_multiview : require
// Built-in inputs, with more outputs than a picture shows.

layout(location = 1) out vec4 second;
layout(location = 0) out vec4 first;

void main() {
    first = vec4(gl_PointCoord, float(gl_ViewIndex) / 255.0, 1.0);
    second = vec4(0.2);
    gl_FragDepth = 0.5;
}

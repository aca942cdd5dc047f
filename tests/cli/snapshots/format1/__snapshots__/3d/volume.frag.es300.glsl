#version 300 es
precision highp float;
precision highp int;

uniform highp usampler3D volume;

layout(location = 0) out vec4 color;

void main() {
    color = vec4(texture(volume, gl_FragCoord.xyz));
    color.xyz *= color.w;
}

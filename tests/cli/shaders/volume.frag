#version 450
// Only ES 300 has textures of integers.
layout(location = 0) out vec4 color;
layout(binding = 0) uniform usampler3D volume;

void main() {
    color = vec4(texture(volume, gl_FragCoord.xyz));
}

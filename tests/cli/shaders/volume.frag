#version 450
// Only ES 300 has 3D textures.
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler3D volume;

void main() {
    color = texture(volume, gl_FragCoord.xyz);
}

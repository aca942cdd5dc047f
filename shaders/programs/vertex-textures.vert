#version 450
// Textures that a target may lack, read in the vertex stage.

layout(binding = 0) uniform sampler1D ramp;
layout(binding = 1) uniform sampler2DArray pages;
layout(binding = 2) uniform sampler3D volume;
layout(binding = 3) uniform samplerCubeArray skies;
layout(location = 0) in vec2 corner;
layout(location = 0) out vec4 found[5];

void main() {
    gl_Position = vec4(corner, 0.0, 1.0);
    found[0] = texture(ramp, 0.3);
    found[1] = texelFetch(pages, ivec3(3, 7, 2), 0);
    found[2] = textureLod(volume, vec3(0.3, 0.7, 0.625), 0.0);
    found[3] = texture(skies, vec4(-1.0, 0.8, -0.3, 1.0));
    found[4] = textureGather(pages, vec3(0.3, 0.7, 1.0), 1);
}

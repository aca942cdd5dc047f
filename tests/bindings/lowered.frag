#version 450
// One of each thing that a target takes in another form than Vulkan does.
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_multiview : require
layout(binding = 0) uniform sampler1D ramp;
layout(binding = 1) uniform sampler1DArray ramps;
layout(binding = 2) uniform sampler2DArray pages;
layout(binding = 3) uniform samplerCube sky;
layout(binding = 4) uniform samplerCubeArray skies;
layout(binding = 5) uniform sampler2DShadow shade;
layout(binding = 6) uniform sampler3D volumes[2];
layout(binding = 7) readonly buffer Lamps { vec4 tints[]; } lamps;
layout(binding = 8) uniform Narrow { float16_t gain; u8vec2 cell; };
layout(location = 0) noperspective in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    vec3 at = vec3(uv, gl_ViewIndex);
    color = texture(ramp, uv.x) + texture(ramps, uv) + texture(pages, at) * float(textureQueryLevels(pages));
    color += texture(sky, at) + texture(skies, at.xyzz) * texture(shade, at) + texture(volumes[1], at);
    color += lamps.tints[lamps.tints.length() - int(cell.x)] * float(gain);
}

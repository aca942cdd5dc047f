#version 450
// Textures that ES 100 and SkSL lack, a storage buffer, narrow numbers and two colours.
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) uniform sampler2DArray pages;
layout(binding = 1) uniform samplerCubeArrayShadow lamps;
layout(binding = 2) uniform sampler1D ramp;
layout(binding = 3) readonly buffer Palette { vec4 tints[]; } palette;
layout(push_constant) uniform Narrow { float16_t gain; u8vec2 cells[2]; float wide; };
layout(location = 0) noperspective in vec2 uv;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 glow;

void main() {
    color = texture(pages, vec3(uv, cells[1].x)) * texture(lamps, uv.xyxy, wide) + texture(ramp, uv.x);
    glow = palette.tints[palette.tints.length() - textureQueryLevels(pages)] * float(gain);
}

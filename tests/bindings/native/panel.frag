#version 450
// Each column of pixels shows one uniform or child, so a wrong offset changes a known pixel.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(location = 0) uniform float gain = 0.2;
layout(location = 1) uniform vec3 register;
layout(location = 2) uniform ivec2 steps = ivec2(-51, 102);
layout(location = 3) uniform mat3 turn;
layout(location = 4) uniform vec2 drawSize[2];
layout(location = 6) uniform vec4 tint = vec4(1.0, 0.0, 0.0, 1.0);
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform sampler2DArray pages;
layout(binding = 2) readonly buffer Lamps { vec4 tints[]; } lamps;

void main() {
    int column = int(uv.x * 9.0);
    vec3 shown = vec3(gain);
    if (column == 1) shown = register;
    if (column == 2) shown = vec3(-steps.x, steps.y, 0) / 255.0;
    if (column == 3) shown = turn[1];
    if (column == 4) shown = vec3(drawSize[1], drawSize[0].y);
    if (column == 5) shown = tint.rgb;
    if (column == 6) shown = texture(image, vec2(0.75, 0.5)).rgb;
    if (column == 7) shown = texture(pages, vec3(0.25, 0.75, 1.0)).rgb;
    if (column == 8) shown = lamps.tints[lamps.tints.length() - 1].rgb;
    color = vec4(shown, 1.0);
}

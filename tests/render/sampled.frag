#version 450
// Each band of rows reads a texture in another way, also past its edges and at other levels.
layout(binding = 0) uniform sampler2D photo;
layout(binding = 1) uniform samplerCube sky;
layout(binding = 2) uniform sampler3D fog;
layout(binding = 3) uniform sampler2DArray pages;
layout(binding = 4) uniform sampler2DShadow shade;
layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 shift;
layout(location = 0) out vec4 color;

void main() {
    vec3 at = vec3(1.6 * uv.x, 1.6 * fract(8.0 * uv.y), uv.x) + shift;
    vec4 bands[8] = vec4[](
        texture(photo, at.xy),
        texture(photo, 9.0 * at.xy, 2.0),
        textureLodOffset(photo, at.xy, 1.5, ivec2(1, -1)),
        texelFetch(photo, ivec2(4.0 * at.xy), 1),
        texture(sky, vec3(sin(7.0 * at.x), 3.0 * at.y - 1.5, cos(7.0 * at.x))),
        texture(fog, at),
        texture(pages, vec3(at.xy, 3.0 * at.z)),
        vec4(vec3(texture(shade, at)), 1.0));
    color = bands[int(8.0 * uv.y)];
}

#version 450
// Each row of pixels reads, in one way, a kind of texture that some target lacks.

layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler1D line;
layout(binding = 1) uniform sampler1DArray lines;
layout(binding = 2) uniform samplerCubeArray cubes;
layout(binding = 3, input_attachment_index = 0) uniform subpassInput earlier;
layout(binding = 4) uniform sampler2D picture;
layout(binding = 5) uniform sampler2DArray layers;
layout(binding = 6) uniform sampler2DShadow depth;
layout(binding = 7) uniform sampler2DArrayShadow cascades;
layout(binding = 8) uniform sampler3D volume;
layout(binding = 9) uniform samplerCube sky;

int size(int which) {
    switch (which) {
        case 0: return textureSize(line, 0);
        case 1: return textureSize(lines, 0).x;
        case 2: return textureSize(lines, 0).y;
        case 3: return textureSize(cubes, 0).y;
        case 4: return textureSize(cubes, 0).z;
        default: return textureQueryLevels(picture);
    }
}

float read(int x, int y) {
    const ivec2 corners[4] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    float along = float(x);
    vec3 direction = vec3(0.9, 0.8, 0.7);
    direction[x / 2] = x % 2 == 0 ? 1.0 : -1.0;
    vec4 cascade = vec4(0.25, 0.25, x / 2, (x % 2 == 0 ? 50.0 : 150.0) / 255.0);
    switch (y) {
        case 0: return textureLod(line, along / 4.0, 0.0).r;
        case 1: return textureLodOffset(lines, vec2(0.125, along * 0.4), 0.0, 1).r;
        case 2: return texelFetch(lines, ivec2(x % 4, x / 2), 0).r;
        case 3: return textureLod(cubes, vec4(direction, 1.0), 0.0).r;
        case 4: return textureLod(cubes, vec4(1.0, 0.8, 0.7, along - 2.0), 0.0).r;
        case 5: return float(size(x)) / 255.0;
        case 6: return subpassLoad(earlier).r;
        case 7: return x < 4 ? textureGather(picture, vec2(0.5))[x % 4] : textureGather(picture, vec2(0.5), 3).y;
        case 8: return textureGatherOffset(picture, vec2(0.5), ivec2(1, 0))[x % 4];
        case 9: return textureGatherOffsets(picture, vec2(0.5), corners)[x % 4];
        case 10: return textureGather(layers, vec3(0.5, along / 4.0, 1.0)).w;
        case 11: return textureGather(depth, vec2(0.5), 16.0 / 255.0)[x % 4];
        case 12: return textureGrad(cascades, cascade, vec2(0.0), vec2(0.0));
        case 13: return textureLod(volume, vec3(0.25, 0.0, along / 4.0), 0.0).r;
        case 14: return textureLod(layers, vec3(0.25, along / 4.0, 1.0), 0.0).r;
        default: return textureGather(sky, vec3(0.0, 0.0, 1.0))[x % 4];
    }
}

void main() {
    color = vec4(read(int(gl_FragCoord.x), int(gl_FragCoord.y)));
}

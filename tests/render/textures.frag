#version 450
// Each row of pixels reads one kind of texture.

layout(location = 0) out vec4 color;
layout(binding = 0) uniform samplerCube sky;
layout(binding = 1) uniform sampler3D volume;
layout(binding = 2) uniform sampler2DArray layers;
layout(binding = 3) uniform sampler2DShadow depth;
layout(binding = 4) uniform usampler2D numbers;
layout(binding = 5) uniform texture2D pair[2];
layout(binding = 6) uniform sampler smooth_sampler;

vec4 shifted(texture2D image, float u) {
    return textureLodOffset(sampler2D(image, smooth_sampler), vec2(u, 0.25), 0.0, ivec2(0, 1));
}

void main() {
    int x = int(gl_FragCoord.x);
    float along = float(x);
    vec3 direction = vec3(0.9, 0.8, 0.7);
    direction[x / 2] = x % 2 == 0 ? 1.0 : -1.0;
    switch (int(gl_FragCoord.y)) {
        case 0: color = textureLod(sky, direction, 0.0); break;
        case 1: color = textureLod(volume, vec3(0.25, 0.25, along / 4.0), 0.0); break;
        case 2: color = textureLod(layers, vec3(0.75, 0.25, along * 0.4), 0.0); break;
        case 3: color = vec4(textureLod(depth, vec3(0.5, 0.25, along * 6.0 / 255.0), 0.0)); break;
        case 4: color = vec4(texelFetch(numbers, ivec2(x % 2, x / 2 % 2), 0)) / 255.0; break;
        case 5: color = shifted(pair[1], (along + 1.0) / 4.0); break;
        case 6: color = texelFetch(layers, ivec3(x - 2, 1, 1), 0); break;
        case 7: color = texelFetch(layers, ivec3(x % 2, 0, x / 2 + 1), 1); break;
        default: color = vec4(textureSize(layers, x).xxzz) / 255.0;
    }
}

#version 450
// Strips that repeat as their samplers do.
//! wrap = { tiles = "tile", pages = "repeat", volume = "repeat" }
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0) uniform texture2DArray tiles;
layout(binding = 1) uniform texture2DArray pages;
layout(binding = 3) uniform texture3D volume;
layout(binding = 4) uniform sampler repeat;
layout(binding = 5) uniform sampler linear_repeat;

// Some drivers round a filtered texel to bytes.
bool is(vec4 color, float x, float y, float layer) {
    return all(lessThan(abs(color.gb * 255.0 - vec2(16.0 * x + y, layer)), vec2(1.1, 0.6)));
}

void checks() {
    vec2 at = vec2(F(0.3), 0.7);
    EXPECT(texel(texture(sampler2DArray(tiles, repeat), vec3(at + vec2(2.0, -3.0), 1.0))) == 0x002201);
    EXPECT(texel(texture(sampler2DArray(tiles, repeat), vec3(at.x, -0.01, 5.0))) == 0x002303);
    EXPECT(texel(textureOffset(sampler2DArray(tiles, repeat), vec3(at, 2.0), ivec2(-3, 2))) == 0x007002);
    EXPECT(ivec4(textureGather(sampler2DArray(tiles, repeat), vec3(F(0.01), 0.99, 1.0), 1) * 255.0 + 0.5) == ivec4(0x70, 0x00, 0x03, 0x73));

    float middle = F(0.5);
    EXPECT(is(texture(sampler2DArray(pages, linear_repeat), vec3(middle + 1.0, -0.75, 2.0)), 1.5, 1.5, 2.0));
    EXPECT(is(texture(sampler2DArray(pages, linear_repeat), vec3(middle, 1.0, 1.0)), 1.5, 3.5, 1.0));
    EXPECT(is(texture(sampler2DArray(pages, linear_repeat), vec3(middle - 0.5625, 0.25, 3.0)), 2.25, 1.5, 3.0));
    EXPECT(is(texture(sampler3D(volume, linear_repeat), vec3(middle, 0.25, 1.0)), 1.5, 1.5, 1.5));
    EXPECT(is(texture(sampler3D(volume, linear_repeat), vec3(middle, 2.0, -0.375)), 1.5, 3.5, 2.0));
}

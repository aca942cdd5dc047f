#version 450
// A linear filter blends within a layer, and never with the layer beside it in a strip.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 1) uniform texture2DArray pages;
layout(binding = 3) uniform texture3D volume;
layout(binding = 5) uniform texture1DArray ramps;
layout(binding = 7) uniform textureCube sky;
layout(binding = 8) uniform sampler linear;

// Some drivers round a filtered texel to bytes.
bool is(vec4 color, float x, float y, float layer) {
    return all(lessThan(abs(color.gb * 255.0 - vec2(16.0 * x + y, layer)), vec2(1.1, 0.6)));
}

void checks() {
    float middle = F(0.5);
    EXPECT(is(texture(sampler2DArray(pages, linear), vec3(middle, 0.5, 1.4)), 1.5, 3.5, 1.0));
    EXPECT(is(texture(sampler2DArray(pages, linear), vec3(middle, 1.0, 1.0)), 1.5, 7.0, 1.0));
    EXPECT(is(texture(sampler2DArray(pages, linear), vec3(middle, 0.0, 2.0)), 1.5, 0.0, 2.0));
    EXPECT(is(texture(sampler3D(volume, linear), vec3(middle, 1.0, 0.5)), 1.5, 7.0, 1.5));
    EXPECT(is(texture(sampler3D(volume, linear), vec3(middle, 0.0, 1.0)), 1.5, 0.0, 3.0));
    EXPECT(is(texture(sampler1DArray(ramps, linear), vec2(middle, 2.0)), 1.5, 0.0, 2.0));
    EXPECT(is(texture(samplerCube(sky, linear), vec3(0.0, 0.75, 2.0 * middle)), 1.5, 0.0, 4.0));
    EXPECT(is(texelFetch(sampler2DArray(pages, linear), ivec3(I(3), 7, 1), 0), 3.0, 7.0, 1.0));
}

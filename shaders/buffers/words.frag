#version 450
// Integers, narrow numbers and floats of every size in storage buffers. Each byte is its own offset, up to 247.
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 1, std430) readonly buffer Words { uint count; int small; uvec2 pair; ivec4 quads[]; };
layout(binding = 3, std430) readonly buffer Floats { float floats[]; };
struct Item { uint8_t tag; i8vec2 step; int16_t height; float16_t weight; u8vec3 tint; };
layout(binding = 5, scalar) readonly buffer Items { Item items[]; };
layout(binding = 7, std430) readonly buffer Bytes { uint8_t bytes[]; };

void checks() {
    EXPECT(count == 0x03020100u && small == 0x07060504 && pair.y == 0x0f0e0d0cu);
    EXPECT(quads.length() == 14 && quads[I(7)].x == int(0x83828180u) && quads[I(13)][I(3)] == int(0xefeeedecu));
    EXPECT(floats[I(0)] == 3.82047143e-37 && floats[I(15)] == 0.743121862 && floats[I(30)] == 1.30053789e+36);
    EXPECT(floats[I(32)] == -7.67044502e-37 && floats[floats.length() - 1] == -1.00179184e+34);

    EXPECT(items.length() == 20 && uint(items[I(11)].tag) == 132u && ivec2(items[I(11)].step) == ivec2(-123, -122));
    EXPECT(int(items[I(1)].height) == 0x1110 && int(items[I(11)].height) == 0x8988 - 0x10000);
    EXPECT(float(items[I(5)].weight) == 3.62890625 && float(items[I(15)].weight) == -0.9658203125);
    EXPECT(uvec3(items[I(19)].tint) == uvec3(236, 237, 238));
    EXPECT(bytes.length() == 248 && uint(bytes[I(247)]) == 247u && uint(bytes[I(29)]) == 29u);
}

#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
// Narrow numbers in a buffer and in a block.

struct Packed {
    int8_t small;
    u8vec2 pair;
    float16_t part;
    int16_t wide;
};

layout(location = 0) out vec4 color;
layout(std430, binding = 0) readonly buffer Data { Packed items[]; };
layout(binding = 1) uniform Settings { float16_t gain; uint16_t bias; };

void main() {
    int x = int(gl_FragCoord.x);
    float rounded = float(items[x].part) + float(gain) - 4096.0;
    color = vec4(-int(items[x].small), uint(items[x].pair.y), rounded, int(items[x].wide) + int(bias)) / 255.0;
}

#version 450
// Narrow numbers in a block and in push constants. Those that the inputs leave out are their own byte offsets.
//! inputs = { below = -300, tiny = -7 }
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct Lamp { f16vec2 range; uint8_t kind; };
layout(binding = 0) uniform Narrow {
    float16_t gain;
    f16vec3 tint;
    int16_t below;
    uint8_t count;
    i8vec3 steps;
    float wide;
    u16vec2 cells[2];
    f16mat2 turn;
    Lamp lamps[2];
};
layout(push_constant) uniform Pushed { int8_t tiny; u8vec2 pair; i16vec4 box; };

void checks() {
    EXPECT(float(gain) == 0.0 && vec3(tint) == vec3(8.0, 10.0, 12.0) && wide == 24.0);
    EXPECT(int(below) == -300 && uint(count) == 16u && ivec3(steps) == ivec3(20, 21, 22));
    EXPECT(uvec2(cells[I(1)]) == uvec2(48, 50) && vec2(turn[1]) == vec2(80.0, 82.0));
    EXPECT(vec2(lamps[1].range) == vec2(112.0, 114.0) && uint(lamps[I(0)].kind) == 100u);
    EXPECT(int(tiny) == -7 && uvec2(pair) == uvec2(2, 3) && ivec4(box) == ivec4(8, 10, 12, 14));
}

#version 450
// 16-bit floats, with values that they hold exactly.
//! optimize = true
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

f16vec2 turned(f16vec2 v) { return f16mat2(0.0hf, 1.0hf, -1.0hf, 0.0hf) * v; }

void checks() {
    float16_t x = float16_t(F(1.5));
    EXPECT(float(x * x - 0.25hf) == 2.0 && x < 65504.0hf && float(x / -4.0hf) == -0.375);
    EXPECT(vec2(turned(f16vec2(x, 2.0hf))) == vec2(-2.0, 1.5));
    EXPECT(float(dot(f16vec3(x), f16vec3(1.0hf, 2.0hf, -0.5hf))) == 3.75 && float(clamp(x, 0.0hf, 1.25hf)) == 1.25);
    EXPECT(int(x * 3.0hf) == 4 && float(float16_t(I(-7))) == -7.0 && float(floor(-x)) == -2.0);
    EXPECT(uint(float16BitsToUint16(x)) == 0x3e00u && float(uint16BitsToFloat16(uint16_t(U(0xc100u)))) == -2.5);
    EXPECT(packFloat2x16(f16vec2(x, -2.0hf)) == 0xc0003e00u && vec2(unpackFloat2x16(U(0x3c003800u))) == vec2(0.5, 1.0));
}

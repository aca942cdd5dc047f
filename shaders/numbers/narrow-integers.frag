#version 450
// 8-bit and 16-bit integers wrap at their own width.
//! optimize = true
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    int8_t small = int8_t(I(100));
    uint8_t octet = uint8_t(U(200u));
    EXPECT(int(small + small) == -56 && int(-int8_t(I(-128))) == -128 && int(small * int8_t(3)) == 44);
    EXPECT(uint(octet + octet) == 144u && uint(~octet) == 55u && uint(octet << 1) == 144u && uint(octet >> 3) == 25u);
    EXPECT(int(int8_t(octet)) == -56 && int8_t(octet) < small && octet > uint8_t(small) && int(int8_t(octet) >> 2) == -14);
    EXPECT(int(int8_t(octet) / int8_t(5)) == -11 && uint(octet % uint8_t(7)) == 4u && int(abs(int8_t(octet))) == 56);

    int16_t middle = int16_t(I(30000));
    uint16_t word = uint16_t(I(-2));
    EXPECT(int(middle + middle) == -5536 && uint(word) == 65534u && uint(word * word) == 4u && uint(word + 3us) == 1u);
    EXPECT(int(int8_t(middle)) == 48 && int(int16_t(int8_t(octet))) == -56 && float(word) == 65534.0);
    EXPECT(int(int16_t(F(-300.7))) == -300 && uint(max(word, 5us)) == 65534u && int(min(int16_t(word), 5s)) == -2);
    EXPECT(ivec3(i16vec3(middle, -middle, 1s) * 2s) == ivec3(-5536, 5536, 2));
    EXPECT(pack32(u8vec4(octet, 1, 2, 3)) == 0x030201c8u && ivec2(unpack16(I(-65535))) == ivec2(1, -1));

    int trips = 0;
    for (uint8_t i = uint8_t(250); i != uint8_t(2); i++) trips++;
    EXPECT(trips == 8);
}

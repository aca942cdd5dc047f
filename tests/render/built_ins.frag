#version 450
//! optimize = true
// One check for each pixel, against values worked out by hand. `one` keeps every operand from being folded.

layout(location = 0) out vec4 color;

bool near(vec4 got, vec4 wanted) {
    return all(lessThan(abs(got - wanted), vec4(1e-5)));
}

void main() {
    float one = gl_FragCoord.y * 2.0;
    int unit = int(one);
    uint bit = uint(one);
    vec3 x = vec3(one, 0.0, 0.0), y = x.yxz;
    mat3 skew = mat3(2.0, 0.0, 1.0, 1.0, 3.0, 0.0, 0.0, 1.0, 4.0) * one;
    mat4 wide = mat4(1, 2, 0, 1, 0, 1, 3, 0, 2, 0, 1, 1, 1, 1, 0, 2) * one;
    mat2x3 tall = mat2x3(1.0, 2.0, 3.0, 4.0, 5.0, 6.0) * one;
    int exponent;
    uint high, low;
    float significand = frexp(24.0 * one, exponent);
    umulExtended(0xffffffffu * bit, 6u, high, low);

    bool checks[] = bool[](
        near(vec4(sin(one), cos(one), tan(one), atan(-one, -1.0)), vec4(0.841471, 0.540302, 1.557408, -2.356194)),
        near(vec4(asin(0.5 * one), acos(-0.5 * one), atan(3.0 * one), radians(90.0 * one)),
             vec4(0.523599, 2.094395, 1.249046, 1.570796)),
        near(vec4(sinh(one), cosh(one), tanh(one), degrees(0.1 * one)), vec4(1.175201, 1.543081, 0.761594, 5.729578)),
        near(vec4(asinh(one), acosh(2.0 * one), atanh(0.5 * one), inversesqrt(4.0 * one)),
             vec4(0.881374, 1.316958, 0.549306, 0.5)),
        near(vec4(exp(one), log(10.0 * one), pow(3.0 * one, 1.5), exp2(-1.5 * one)),
             vec4(2.718282, 2.302585, 5.196152, 0.353553)),
        vec4(floor(-1.5 * one), ceil(-1.5 * one), trunc(-1.5 * one), roundEven(2.5 * one)) == vec4(-2, -1, -1, 2),
        vec4(fract(-1.25 * one), mod(-7.0 * one, 4.0), sign(-3.0 * one), step(1.0, one)) == vec4(0.75, 1, -1, 1),
        vec3(mix(2.0, 6.0, 0.25 * one), smoothstep(0.0, 4.0, one), clamp(5.0 * one, 1.0, 2.0)) == vec3(3, 0.15625, 2),
        isinf(one / (one - 1.0)) && isnan(sqrt(-one)) && floatBitsToUint(sqrt(-one)) == 0x7fc00000u,
        significand == 0.75 && exponent == 5 && ldexp(3.0, 2 * unit) == 12.0,
        cross(x, y) == vec3(0, 0, 1) && distance(3.0 * x, 4.0 * y) == 5.0 && normalize(-2.0 * y) == -y,
        reflect(x - y, y) == x + y && faceforward(y, y, y) == -y && refract(0.8 * x - 0.6 * y, y, 2.0) == vec3(0),
        near(refract(0.8 * x - 0.6 * y, y, 0.75).xyzz, vec4(0.6, -0.8, 0.0, 0.0)),
        determinant(skew) == 25.0 && near((inverse(skew) * vec3(4, 9, 13)).xyzz, vec4(1, 2, 3, 3)),
        near(inverse(wide) * (wide * vec4(1, 2, 3, 4)), vec4(1, 2, 3, 4)),
        tall * vec2(1, 10) == vec3(41, 52, 63) && vec3(1, 10, 100) * tall == vec2(321, 654),
        transpose(tall) * tall == mat2(14, 32, 32, 77) && outerProduct(tall[0], vec2(1, 2))[1] == vec3(2, 4, 6),
        ivec4(-7 * unit / 2, -7 * unit >> 1, abs(-5 * unit), clamp(-9 * unit, -2, 2)) == ivec4(-3, -4, 5, -2),
        uvec3(-bit / 2u, -bit >> 28, max(-bit, 2u)) == uvec3(0x7fffffffu, 15u, 0xffffffffu) && high == 5u && low == -6u,
        ivec4(bitCount(0xf3 * unit), findLSB(40 * unit), findMSB(-9 * unit), findMSB(bit - 1u)) == ivec4(6, 3, 3, -1),
        bitfieldExtract(0xe50 * unit, 8, 4) == -2 && bitfieldExtract(0xe50u * bit, 4, 8) == 0xe5u,
        bitfieldInsert(0xffffu * bit, 0x35u, 4, 4) == 0xff5fu && bitfieldReverse(3u * bit) == 0xc0000000u,
        packUnorm4x8(vec4(one, 0.2, -1.0, 7.0)) == 0xff0033ffu && packSnorm2x16(vec2(-one, 1.0)) == 0x7fff8001u,
        unpackSnorm4x8(0x7f008180u * bit) == vec4(-1, -1, 0, 1) && unpackUnorm2x16(0xffffu * bit) == vec2(1, 0),
        packHalf2x16(vec2(one, -2.0)) == 0xc0003c00u && unpackHalf2x16(0x38004200u * bit) == vec2(3.0, 0.5)
    );
    int index = int(gl_FragCoord.x);
    color = index < checks.length() ? vec4(checks[index]) : vec4(0.2);
}

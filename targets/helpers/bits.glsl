// Exact, which exp2 is not. Takes a whole number from -126 to 127.
float exact_exp2(float n) {
    vec4 low = step(0.5, fract(abs(n) * vec4(0.5, 0.25, 0.125, 0.0625)));
    vec3 high = step(0.5, fract(abs(n) * vec3(0.03125, 0.015625, 0.0078125)));
    vec4 small = n < 0.0 ? vec4(0.5, 0.25, 0.0625, 0.00390625) : vec4(2.0, 4.0, 16.0, 256.0);
    vec3 large = n < 0.0 ? vec3(1.52587891e-5, 2.32830644e-10, 5.42101086e-20) : vec3(65536.0, 4294967296.0, 1.84467441e19);
    small = max(small * low, 1.0 - low);
    large = max(large * high, 1.0 - high);
    return small.x * small.y * small.z * small.w * large.x * large.y * large.z;
}

// From the upper nine bits and the lower 23. A denormal is zero.
noinline float float_of_fields(float upper, float fraction) {
    float is_negative = step(256.0, upper);
    float exponent = upper - 256.0 * is_negative;
    float size = (1.0 + fraction * 1.1920929e-7) * exact_exp2(min(exponent, 254.0) - 127.0);
    if (exponent == 255.0) {
        size = fraction == 0.0 ? infinity() : not_a_number();
    }
    return (exponent == 0.0 ? 0.0 : size) * (1.0 - 2.0 * is_negative);
}

float float_of_bytes(vec4 texel) {
    vec4 bytes = floor(texel * 255.0 + 0.5);
    float carry = step(128.0, bytes.z);
    return float_of_fields(bytes.w * 2.0 + carry, (bytes.z - 128.0 * carry) * 65536.0 + bytes.y * 256.0 + bytes.x);
}

float float_of_bits(int bits) {
    int upper = high_bits(bits, 8388608);
    int fraction = bits - upper * 8388608;
    return float_of_fields(float(upper), float(fraction));
}

noinline int bits_of_float(float x) {
    int top = x < 0.0 || (x == 0.0 && 1.0 / x < 0.0) ? -2147483647 - 1 : 0;
    if (is_nan(x)) {
        return 2143289344;
    }
    if (is_inf(x)) {
        return top + 2139095040;
    }
    if (abs(x) * 4294967296.0 < 5.04870979e-29) {
        return top;
    }
    int exponent = exponent_of(x);
    float whole = times_power_of_two(abs(x), 24 - exponent);
    return top + (exponent + 125) * 8388608 + int(whole);
}

// The top one keeps its sign, so that nothing overflows.
noinline int word_of_bytes(vec4 bytes) {
    ivec4 parts = ivec4(bytes + 256.0 * vec4(vec3(lessThan(bytes.xyz, vec3(0.0))), -step(128.0, bytes.w)));
    return parts.x + 256 * parts.y + 65536 * parts.z + 16777216 * parts.w;
}

noinline int word_of_halves(vec2 halves) {
    ivec2 parts = ivec2(halves + 65536.0 * vec2(float(halves.x < 0.0), -step(32768.0, halves.y)));
    return parts.x + 65536 * parts.y;
}

vec2 halves_of_word(int word) {
    int high = high_half(word);
    return vec2(float(word - high * 65536), float(high));
}

vec4 bytes_of_word(int word) {
    vec2 halves = halves_of_word(word);
    vec2 high = floor(halves * 0.00390625);
    return vec4(halves - 256.0 * high, high).xzyw;
}

noinline float bits_of_half(float x) {
    float top = x < 0.0 || (x == 0.0 && 1.0 / x < 0.0) ? 32768.0 : 0.0;
    if (is_nan(x)) {
        return 32256.0;
    }
    float size = min(abs(x), 65536.0);
    float exponent = float(exponent_of(max(size, 6.10351563e-5)));
    float steps = size * exact_exp2(11.0 - exponent);
    return top + (exponent + 13.0) * 1024.0 + round_even(steps);
}

noinline float half_of_bits(float bits) {
    float is_negative = step(32768.0, bits);
    float rest = bits - 32768.0 * is_negative;
    float exponent = max(floor(rest * 0.0009765625), 1.0);
    float size = (rest - 1024.0 * (exponent - 1.0)) * exact_exp2(exponent - 25.0);
    if (exponent == 31.0) {
        size = rest == 31744.0 ? infinity() : not_a_number();
    }
    return size * (1.0 - 2.0 * is_negative);
}

int pack_unorm4x8(vec4 v) {
    return word_of_bytes(floor(clamp(v, 0.0, 1.0) * 255.0 + 0.5));
}

int pack_snorm4x8(vec4 v) {
    return word_of_bytes(sign(v) * floor(min(abs(v), 1.0) * 127.0 + 0.5));
}

int pack_unorm2x16(vec2 v) {
    return word_of_halves(floor(clamp(v, 0.0, 1.0) * 65535.0 + 0.5));
}

int pack_snorm2x16(vec2 v) {
    return word_of_halves(sign(v) * floor(min(abs(v), 1.0) * 32767.0 + 0.5));
}

int pack_half2x16(vec2 v) {
    float low = bits_of_half(v.x);
    float high = bits_of_half(v.y);
    return word_of_halves(vec2(low, high));
}

vec4 unpack_unorm4x8(int word) {
    return bytes_of_word(word) / 255.0;
}

vec4 unpack_snorm4x8(int word) {
    vec4 bytes = bytes_of_word(word);
    return max((bytes - 256.0 * step(128.0, bytes)) / 127.0, -1.0);
}

vec2 unpack_unorm2x16(int word) {
    return halves_of_word(word) / 65535.0;
}

vec2 unpack_snorm2x16(int word) {
    vec2 halves = halves_of_word(word);
    return max((halves - 65536.0 * step(32768.0, halves)) / 32767.0, -1.0);
}

vec2 unpack_half2x16(int word) {
    vec2 halves = halves_of_word(word);
    float low = half_of_bits(halves.x);
    float high = half_of_bits(halves.y);
    return vec2(low, high);
}

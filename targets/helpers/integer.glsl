int int_abs(int x) {
    return x * (x < 0 ? -1 : 1);
}

int int_sign(int x) {
    return int(x > 0) - int(x < 0);
}

int int_min(int a, int b) {
    return a < b ? a : b;
}

int int_max(int a, int b) {
    return a > b ? a : b;
}

int int_clamp(int x, int low, int high) {
    x = x < low ? low : x;
    return x > high ? high : x;
}

// The remainder with the sign of a.
int int_rem(int a, int b) {
    return a - a / b * b;
}

// The remainder with the sign of b.
int int_mod(int a, int b) {
    int rest = a - a / b * b;
    return rest + (rest != 0 && (rest < 0) != (b < 0) ? b : 0);
}

// The lowest bits of x; size is a power of two.
int low_bits(int x, int size) {
    int rest = x - x / size * size;
    return rest + (rest < 0 ? size : 0);
}

bool uint_less(int a, int b) {
    return (a < b) != ((a < 0) != (b < 0));
}

bool uint_less_equal(int a, int b) {
    return !uint_less(b, a);
}

bool uint_greater(int a, int b) {
    return uint_less(b, a);
}

bool uint_greater_equal(int a, int b) {
    return !uint_less(a, b);
}

int uint_min(int a, int b) {
    return uint_less(a, b) ? a : b;
}

int uint_max(int a, int b) {
    return uint_less(a, b) ? b : a;
}

int uint_clamp(int x, int low, int high) {
    return uint_min(uint_max(x, low), high);
}

// An unsigned x over a power of two from 2 to 2^30.
int high_bits(int x, int size) {
    int minus = int(x < 0);
    return (x + minus) / size + minus * (2147483647 / size * 2 + 1);
}

int uint_div(int a, int b) {
    int nearly = high_bits(a, 2) / b * (b < 0 ? 0 : 2);
    return nearly + int(!uint_less(a - nearly * b, b));
}

int uint_mod(int a, int b) {
    return a - uint_div(a, b) * b;
}

int high_half(int x) {
    return high_bits(x, 65536);
}

float uint_to_float(int x) {
    int high = x / 65536;
    return float(high + int(x < 0) * 65536) * 65536.0 + float(x - high * 65536);
}

noinline int float_to_uint(float x) {
    return int(x - (x < 2147483648.0 ? 0.0 : 4294967296.0));
}

// For two bits, x ^ y is x + y + 2xy modulo 4. The product wraps round to 2^30 times that less 1.5.
highp vec4 xor_digits(highp vec4 x, highp vec4 y) {
    return vec4((ivec4(x) * 2 + 1) * (ivec4(y) * 1073741824 - 1610612736));
}

// a ^ b, for b from 0 to 255.
int xor8(int a, int b) {
    highp vec4 x = fract(float(a * 16777216) * 2.32830644e-10) * vec4(256.0, 64.0, 16.0, 4.0);
    highp vec4 digits = xor_digits(x, float(b) * vec4(1.0, 0.25, 0.0625, 0.015625));
    return a - int(x.x) + 128 + int(floor(dot(digits, vec4(1.0, 4.0, 16.0, 64.0)) * 9.31322575e-10));
}

// a ^ b, for b from 0 to 2^16 - 1.
int xor16(int a, int b) {
    highp vec4 x = fract(float(a * 65536) * 2.32830644e-10) * vec4(65536.0, 4096.0, 256.0, 16.0);
    highp vec4 y = float(b) * vec4(1.0, 0.0625, 0.00390625, 2.44140625e-4);
    highp vec4 digits = xor_digits(x, y) + xor_digits(x * 0.25, y * 0.25) * 4.0;
    return a - int(x.x) + 32768 + int(floor(dot(digits, vec4(1.0, 16.0, 256.0, 4096.0)) * 9.31322575e-10));
}

// a ^ b, for b from 0 to 2^24 - 1.
int xor24(int a, int b) {
    highp vec4 x = fract(float(a * 256) * 2.32830644e-10) * vec4(16777216.0, 262144.0, 4096.0, 64.0);
    highp vec4 y = float(b) * vec4(1.0, 0.015625, 2.44140625e-4, 3.81469727e-6);
    highp vec4 digits = xor_digits(x, y) + xor_digits(x * 0.25, y * 0.25) * 4.0;
    digits += xor_digits(x * 0.0625, y * 0.0625) * 16.0;
    return a - int(x.x) + 8388608 + int(floor(dot(digits, vec4(1.0, 64.0, 4096.0, 262144.0)) * 9.31322575e-10));
}

// The lower 24 bits of a and b, and then the top byte of each. A float holds either part exactly.
ivec4 split_words(int a, int b) {
    ivec2 low = ivec2(fract(vec2(ivec2(a, b) * 256) * 2.32830644e-10) * 16777216.0);
    return ivec4(low, fract(vec2(ivec2(a, b) - low) * 2.32830644e-10) * 256.0);
}

int bit_xor(int a, int b) {
    ivec4 parts = split_words(a, b);
    return xor24(parts.x, parts.y) + xor8(parts.z, parts.w) * 16777216;
}

// A sum is the exclusive or, and twice the bits that both have.
int bit_and(int a, int b) {
    ivec4 parts = split_words(a, b);
    return (parts.x + parts.y - xor24(parts.x, parts.y)) / 2 + (parts.z + parts.w - xor8(parts.z, parts.w)) * 8388608;
}

int bit_or(int a, int b) {
    return a + b - bit_and(a, b);
}

int shift_left(int x, int count) {
    int twos = count / 2;
    int fours = count / 4;
    int eights = count / 8;
    x *= (count > 2 * twos ? 2 : 1) * (twos > 2 * fours ? 4 : 1) * (fours > 2 * eights ? 16 : 1);
    return x * (eights == 1 || eights == 3 ? 256 : 1) * (count >= 16 ? 65536 : 1);
}

int shift_right(int x, int count) {
    int size = shift_left(1, count < 31 ? count : 30);
    int minus = int(x < 0);
    return (x + minus) / size * int(count < 31) - minus;
}

int shift_right_unsigned(int x, int count) {
    return shift_right(x, count) + shift_left(int(x < 0 && count > 0), 32 - count);
}

int bit_count(int x) {
    int count = 0;
    for (int bit = 0; bit < 32; bit++) {
        count += int(x < 0);
        x += x;
    }
    return count;
}

int bit_reverse(int x) {
    int reversed = 0;
    int weight = 1;
    for (int bit = 0; bit < 32; bit++) {
        reversed += x < 0 ? weight : 0;
        weight += weight;
        x += x;
    }
    return reversed;
}

int find_lsb(int x) {
    int lowest = -1;
    for (int bit = 31; bit >= 0; bit--) {
        lowest = x < 0 ? bit : lowest;
        x += x;
    }
    return lowest;
}

int find_msb_unsigned(int x) {
    for (int bit = 31; bit >= 0; bit--) {
        if (x < 0) {
            return bit;
        }
        x += x;
    }
    return -1;
}

int find_msb(int x) {
    int flipped = -1 - x;
    return find_msb_unsigned(x < 0 ? flipped : x);
}

int bit_field_extract(int x, int offset, int count) {
    return shift_right(shift_left(x, 32 - offset - count), 32 - count) * int(count > 0);
}

int bit_field_extract_unsigned(int x, int offset, int count) {
    return shift_right_unsigned(shift_left(x, 32 - offset - count), 32 - count) * int(count > 0);
}

int bit_field_insert(int base, int field, int offset, int count) {
    int change = bit_field_extract_unsigned(field, 0, count) - bit_field_extract_unsigned(base, offset, count);
    return base + shift_left(change, offset);
}

int mul_high_unsigned(int a, int b) {
    ivec2 high = ivec2(high_half(a), high_half(b));
    ivec2 low = ivec2(a, b) - high * 65536;
    int first = high.x * low.y + high_half(low.x * low.y);
    int second = low.x * high.y + first - high_half(first) * 65536;
    return high.x * high.y + high_half(first) + high_half(second);
}

int mul_high(int a, int b) {
    return mul_high_unsigned(a, b) - (a < 0 ? b : 0) - (b < 0 ? a : 0);
}

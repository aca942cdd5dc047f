bool is_nan(float x) {
    return isnan(x);
}

noinline float power_of_two(int n) {
    return intBitsToFloat((n + 127) << 23);
}

int exponent_of(float x) {
    int exponent = (floatBitsToInt(x) >> 23 & 255) - 126;
    return x == 0.0 ? 0 : exponent;
}

noinline float significand_of(float x) {
    float significand = uintBitsToFloat(floatBitsToUint(x) & 0x807FFFFFu | 0x3F000000u);
    return x == 0.0 ? x : significand;
}

noinline int bit_count(int x) {
    uint bits = uint(x);
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    return int((bits + (bits >> 4) & 0x0F0F0F0Fu) * 0x01010101u >> 24);
}

noinline int bit_reverse(int x) {
    uint bits = uint(x);
    bits = bits >> 1 & 0x55555555u | (bits & 0x55555555u) << 1;
    bits = bits >> 2 & 0x33333333u | (bits & 0x33333333u) << 2;
    bits = bits >> 4 & 0x0F0F0F0Fu | (bits & 0x0F0F0F0Fu) << 4;
    bits = bits >> 8 & 0x00FF00FFu | (bits & 0x00FF00FFu) << 8;
    return int(bits >> 16 | bits << 16);
}

int find_lsb(int x) {
    int zeros = bit_count(~x & x - 1);
    return x == 0 ? -1 : zeros;
}

int find_msb_unsigned(int x) {
    for (int shift = 1; shift < 32; shift *= 2) {
        x |= x >> shift;
    }
    return bit_count(x) - 1;
}

noinline int bit_field_extract(int x, int offset, int count) {
    int field = x << 32 - offset - count >> 32 - count;
    return count == 0 ? 0 : field;
}

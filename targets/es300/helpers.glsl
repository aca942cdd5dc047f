float infinity() {
    return uintBitsToFloat(0x7F800000u);
}

float not_a_number() {
    return uintBitsToFloat(0x7FC00000u);
}

bool is_nan(float x) {
    return isnan(x);
}

float power_of_two(int n) {
    return intBitsToFloat((n + 127) << 23);
}

int exponent_of(float x) {
    return x == 0.0 ? 0 : (floatBitsToInt(x) >> 23 & 255) - 126;
}

float significand_of(float x) {
    return x == 0.0 ? x : uintBitsToFloat(floatBitsToUint(x) & 0x807FFFFFu | 0x3F000000u);
}

int bit_count(int x) {
    uint bits = uint(x);
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    return int((bits + (bits >> 4) & 0x0F0F0F0Fu) * 0x01010101u >> 24);
}

int bit_reverse(int x) {
    uint bits = uint(x);
    bits = bits >> 1 & 0x55555555u | (bits & 0x55555555u) << 1;
    bits = bits >> 2 & 0x33333333u | (bits & 0x33333333u) << 2;
    bits = bits >> 4 & 0x0F0F0F0Fu | (bits & 0x0F0F0F0Fu) << 4;
    bits = bits >> 8 & 0x00FF00FFu | (bits & 0x00FF00FFu) << 8;
    return int(bits >> 16 | bits << 16);
}

int find_lsb(int x) {
    return x == 0 ? -1 : bit_count(~x & x - 1);
}

int find_msb_unsigned(int x) {
    for (int shift = 1; shift < 32; shift *= 2) {
        x |= x >> shift;
    }
    return bit_count(x) - 1;
}

int bit_field_insert(int base, int field, int offset, int count) {
    int mask = count == 0 ? 0 : int(0xFFFFFFFFu >> 32 - count << offset);
    return base & ~mask | field << offset & mask;
}

int bit_field_extract(int x, int offset, int count) {
    return count == 0 ? 0 : x << 32 - offset - count >> 32 - count;
}

int bit_field_extract_unsigned(int x, int offset, int count) {
    return count == 0 ? 0 : int(uint(x) << 32 - offset - count >> 32 - count);
}

int high_half(int x) {
    return int(uint(x) >> 16);
}

uint pack_unorm4x8(vec4 v) {
    uvec4 bytes = uvec4(round(clamp(v, 0.0, 1.0) * 255.0));
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

uint pack_snorm4x8(vec4 v) {
    uvec4 bytes = uvec4(ivec4(round(clamp(v, -1.0, 1.0) * 127.0)) & 255);
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

vec4 unpack_unorm4x8(uint bits) {
    return vec4(uvec4(bits) >> uvec4(0u, 8u, 16u, 24u) & 255u) / 255.0;
}

vec4 unpack_snorm4x8(uint bits) {
    return max(vec4(ivec4(bits) << ivec4(24, 16, 8, 0) >> 24) / 127.0, -1.0);
}

float infinity() {
    return uintBitsToFloat(0x7F800000u);
}

float not_a_number() {
    return uintBitsToFloat(0x7FC00000u);
}

int bit_field_insert(int base, int field, int offset, int count) {
    int mask = int(0xFFFFFFFFu >> 32 - count << offset);
    mask = count == 0 ? 0 : mask;
    return base & ~mask | field << offset & mask;
}

int bit_field_extract_unsigned(int x, int offset, int count) {
    int field = int(uint(x) << 32 - offset - count >> 32 - count);
    return count == 0 ? 0 : field;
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

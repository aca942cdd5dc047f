noinline float float_of_bytes(vec4 texel) {
    uvec4 bytes = uvec4(texel * 255.0 + 0.5);
    return uintBitsToFloat(bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24);
}

noinline int bit_field_insert(int base, int field, int offset, int count) {
    int mask = int(0xFFFFFFFFu >> uint(32 - count)) << offset;
    mask = count == 0 ? 0 : mask;
    return base & ~mask | field << offset & mask;
}

noinline int bit_field_extract_unsigned(int x, int offset, int count) {
    int field = int(uint(x << 32 - offset - count) >> uint(32 - count));
    return count == 0 ? 0 : field;
}

int high_half(int x) {
    return x >> 16 & 65535;
}

noinline uint pack_unorm4x8(vec4 v) {
    return uint(word_of_bytes(floor(clamp(v, 0.0, 1.0) * 255.0 + 0.5)));
}

noinline uint pack_snorm4x8(vec4 v) {
    return uint(word_of_bytes(sign(v) * floor(min(abs(v), 1.0) * 127.0 + 0.5)));
}

noinline uint pack_snorm2x16(vec2 v) {
    return uint(word_of_halves(sign(v) * floor(min(abs(v), 1.0) * 32767.0 + 0.5)));
}

noinline uint pack_half2x16(vec2 v) {
    return uint(bits_of_half(v.x)) | uint(bits_of_half(v.y)) << 16;
}

vec4 unpack_unorm4x8(uint bits) {
    return vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255) / 255.0;
}

noinline vec4 unpack_snorm4x8(uint bits) {
    return max(vec4(ivec4(int(bits)) << ivec4(24, 16, 8, 0) >> 24) / 127.0, -1.0);
}

noinline vec2 unpack_snorm2x16(uint bits) {
    return max(vec2(ivec2(int(bits)) << ivec2(16, 0) >> 16) / 32767.0, -1.0);
}

vec2 unpack_half2x16(uint bits) {
    float low = half_of_bits(float(bits & 65535));
    float high = half_of_bits(float(bits >> 16));
    return vec2(low, high);
}

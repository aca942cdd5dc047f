// Old Skia divides integers as floats. Dividing what is left over makes up for the rounding.
int int_div(int a, int b) {
    int q = a / b;
    q += (a - q * b) / b;
    int rest = a - q * b;
    return q - (a < 0 ? -int(rest > 0) : int(rest < 0)) * (b < 0 ? -1 : 1);
}

// The remainder with the sign of a.
int int_rem(int a, int b) {
    int rest = a - a / b * b;
    rest -= rest / b * b;
    int size = b < 0 ? -b : b;
    return rest + (a < 0 ? -int(rest > 0) : int(rest < 0)) * size;
}

// The remainder with the sign of b.
int int_mod(int a, int b) {
    a -= a / b * b;
    a -= a / b * b;
    return a + (a != 0 && (a < 0) != (b < 0) ? b : 0);
}

// The lowest bits of x; size is a power of two.
int low_bits(int x, int size) {
    x -= x / size * size;
    x -= x / size * size;
    return x + (x < 0 ? size : 0);
}

// Rounds down; size is positive.
int floor_div(int x, int size) {
    int q = x / size;
    q += (x - q * size) / size;
    return q - int(x - q * size < 0);
}

// An unsigned x over a power of two from 2 to 2^30.
int high_bits(int x, int size) {
    return floor_div(x, size) + int(x < 0) * (1073741824 / size) * 4;
}

int uint_div(int a, int b) {
    int nearly = floor_div(high_bits(a, 2), b) * (b < 0 ? 0 : 2);
    return nearly + int(!uint_less(a - nearly * b, b));
}

int shift_right(int x, int count) {
    return count < 31 ? floor_div(x, shift_left(1, count)) : -int(x < 0);
}

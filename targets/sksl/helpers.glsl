// Skia rejects an overflow that it can see, and Mesa folds a division by zero to zero.
noinline float product(float a, float b) {
    return a * b;
}

float infinity() {
    return product(1e30, 1e30);
}

float not_a_number() {
    return infinity() - product(1e30, 1e31);
}

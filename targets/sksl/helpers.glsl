// Skia rejects a division by zero that it can see.
noinline float quotient(float a, float b) {
    return a / b;
}

float infinity() {
    return quotient(1.0, 0.0);
}

float not_a_number() {
    return quotient(0.0, 0.0);
}

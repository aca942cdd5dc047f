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

// exp2 is only close on the CPU. At a whole x, a sum with a far larger number rounds the error away.
noinline float snapped_exp2(float x) {
    float power = exp2(x);
    float small = power * (x > 0.0 ? 1.52587891e-5 : 1.0);
    float snapped = (small * 65537.0 - small * 65536.0) * (x > 0.0 ? 65536.0 : 1.0);
    return abs(x) < 128.0 && fract(x) == 0.0 ? snapped : power;
}

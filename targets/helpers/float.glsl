// Mesa folds a division by zero to zero, and ANGLE a constant infinity to the largest float.
float infinity() {
    float large = 1e30;
    return large * large;
}

float not_a_number() {
    float endless = infinity();
    return endless - infinity();
}

// Skia folds x != x, and Mesa folds what is spelt with < and >.
bool is_nan(float x) {
    float same = x;
    return x != same;
}

bool is_inf(float x) {
    return abs(x) > 1.0 && x * 0.5 == x;
}

float nan_min(float a, float b) {
    return b < a || is_nan(a) ? b : a;
}

float nan_max(float a, float b) {
    return b > a || is_nan(a) ? b : a;
}

// Floats are whole from 2^23 on, where not every floor is right.
genType truncate(genType x) {
    return sign(x) * (abs(x) - fract(min(abs(x), 8388608.0)));
}

genType remainder(genType x, genType y) {
    return x - y * truncate(x / y);
}

// Floats are whole from 2^23 on, where not every floor is right.
genType round_even(genType x) {
    genType small = clamp(x, -8388608.0, 8388608.0);
    genType whole = floor(small);
    genType rest = small - whole;
    return x - rest + step(0.25, sign(rest - 0.5) + fract(whole * 0.5));
}

genType hyperbolic_sin(genType x) {
    return 0.5 * (exp(x) - exp(-x));
}

genType hyperbolic_cos(genType x) {
    return 0.5 * (exp(x) + exp(-x));
}

genType hyperbolic_tan(genType x) {
    genType e = exp(-2.0 * min(abs(x), 20.0));
    return sign(x) * (1.0 - e) / (1.0 + e);
}

genType hyperbolic_asin(genType x) {
    return sign(x) * log(abs(x) + sqrt(x * x + 1.0));
}

genType hyperbolic_acos(genType x) {
    return log(x + sqrt(x * x - 1.0));
}

noinline genType hyperbolic_atan(genType x) {
    return 0.5 * log((1.0 + x) / (1.0 - x));
}

// Exact, which exp2 is not. Takes -126 to 127.
float power_of_two(int n) {
    float factor = n < 0 ? 0.5 : 2.0;
    float power = 1.0;
    for (int bit = 0; bit < 7; bit++) {
        if (n != n / 2 * 2) {
            power *= factor;
        }
        n /= 2;
        factor *= factor;
    }
    return power;
}

float times_power_of_two(float x, int n) {
    n = n < -252 ? -252 : n;
    n = n > 254 ? 254 : n;
    return x * power_of_two(n / 2) * power_of_two(n - n / 2);
}

noinline int exponent_of(float x) {
    if (x == 0.0) {
        return 0;
    }
    int guess = int(floor(log2(abs(x)))) + 1;
    float scaled = times_power_of_two(abs(x), -guess);
    return guess + int(scaled >= 1.0) - int(scaled < 0.5);
}

float significand_of(float x) {
    int exponent = exponent_of(x);
    return times_power_of_two(x, -exponent);
}

float quantize_to_half(float x) {
    if (abs(x) >= 65520.0) {
        return x * infinity();
    }
    int scale = 11 - exponent_of(x);
    return scale > 24 ? 0.0 : times_power_of_two(round_even(times_power_of_two(x, scale)), -scale);
}

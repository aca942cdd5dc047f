#version 450
//! optimize = true
// Neighbouring pixels take different paths. The test works out the same numbers in Rust.

layout(location = 0) out vec4 color;

int calls;

int collatz(int n) {
    calls++;
    int steps = 0;
    while (true) {
        if (n == 1) return steps;
        n = n % 2 == 0 ? n / 2 : 3 * n + 1;
        if (++steps == 40) break;
    }
    return 99;
}

void exchange(inout int a, inout int b) {
    int kept = a;
    a = b;
    b = kept + collatz(a + 1);
}

void main() {
    int x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);
    calls = 0;
    int sum = 0;
    for (int i = 0; i < x; i++) {
        switch ((i + y) % 5) {
            case 0: sum += 1;
            default: sum += 2;
            case 2: sum += 4; break;
            case 3: continue;
        }
        if (sum > 60 + y) break;
        sum++;
    }
    int table[4] = int[](3, 5, 7, 11);
    table[x % 4] = y;
    if (x > y) exchange(table[y % 4], table[(y + 1) % 4]);
    if (x == 9 && y > 2) discard;
    ivec4 bytes;
    bytes.wx = ivec2(calls, sum);
    bytes.yz = ivec2(collatz(x + y + 1), table[(x + y) % 4]);
    color = vec4(bytes) / 255.0;
}

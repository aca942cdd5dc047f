#version 450
// Large arrays that are read in many places. The compiler copies the whole array for each of them.

#define LIST4(n) n, n + 1, n + 2, n + 3
#define LIST16(n) LIST4(n), LIST4(n + 4), LIST4(n + 8), LIST4(n + 12)
#define LIST64(n) LIST16(n), LIST16(n + 16), LIST16(n + 32), LIST16(n + 48)
#define ROWS4 LIST64(0), LIST64(0), LIST64(0), LIST64(0)
#define ROWS16 ROWS4, ROWS4, ROWS4, ROWS4
#define TIMES8(work) work work work work work work work work
#define TIMES72(work) TIMES8(TIMES8(work)) TIMES8(work)

layout(location = 0) out vec4 color;
layout(binding = 0) uniform Inputs { ivec4 given[16]; };

const int TABLE[4096] = int[](ROWS16, ROWS16, ROWS16, ROWS16);
int global[4096];
int next;

int step_on() { return next = (next + 61) % 4096; }
int from_variable(int items[4096]) { return items[step_on()]; }
int from_value(const int items[4096]) { return items[step_on()]; }
int passed_on(int items[4096]) { return from_variable(items); }
int from_vectors(const ivec4 items[16]) { return items[step_on() % 16].y; }

// Each of these must see the array as it was when it was passed.
int after_changing_global(int items[4096], int at) { global[at] += 100; return items[at]; }
int after_changing_copy(int items[4096], int at) { items[at] += 100; return items[at]; }

void main() {
    int x = int(gl_FragCoord.x), local[4096];
    for (int i = 0; i < 4096; i++) {
        local[i] = i + x;
        global[i] = 2 * i;
    }
    ivec4 sums = ivec4(0);
    next = x;
    TIMES72(sums.r += TABLE[step_on()];)
    next = x;
    TIMES8(sums.g += from_vectors(given);)
    TIMES72(sums.g += after_changing_copy(local, step_on());)
    next = x;
    TIMES72(sums.b += from_variable(local) + from_value(local) + passed_on(global);)

    int before[4096] = local;
    for (int i = 0; i < 2; i++) {
        sums.a += before[x];
        local[x] += 7;
    }
    sums.a += after_changing_global(global, x) + after_changing_copy(local, x);
    sums.a += local[x] + global[x];
    color = vec4(sums % 251) / 255.0;
}

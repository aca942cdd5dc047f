#version 450
// Ranges that include their end, which optimisers leave as a number and a flag.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

// What Rust's `RangeInclusive::next` does, with its tag.
struct Range { int start, end; bool done; };
struct Option { bool some; int value; };

Option next(inout Range range) {
    if (range.done || range.start > range.end) return Option(false, 0);
    int value = range.start;
    if (range.start < range.end) range.start++; else range.done = true;
    return Option(true, value);
}

int visit(int start, int end, int stop) {
    int digits = 0;
    Range range = Range(start, end, false);
    while (true) {
        Option x = next(range);
        if (!x.some || x.value == stop) break;
        digits = digits * 10 + x.value;
    }
    return digits;
}

int grid(int scale) {
    int sum = 0;
    Range rows = Range(1, 2, false);
    while (true) {
        Option y = next(rows);
        if (!y.some) return sum * 10 + rows.start;
        Range columns = Range(-1, 1, false);
        while (true) {
            Option x = next(columns);
            if (!x.some) break;
            sum += (x.value + 2) * y.value * scale;
        }
    }
}

void checks() {
    EXPECT(visit(1, 4, I(9)) == 1234);
    EXPECT(visit(1, 4, I(3)) == 12);
    EXPECT(visit(5, 5, I(9)) == 5);
    EXPECT(visit(5, 4, I(9)) == 0);
    EXPECT(visit(2147483646, 2147483647, I(2147483647)) == 2147483646);
    EXPECT(visit(I(2), 4, I(9)) == 234);
    EXPECT(grid(I(2)) == 362);
}

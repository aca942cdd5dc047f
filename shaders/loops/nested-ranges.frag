#version 450
// Ranges that end by a flag, as Rust's do. The inner one reads the outer item before its own test.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct Range { int start, end; bool done; };
struct Option { bool some; int value; };

Option next(inout Range range) {
    if (range.done || range.start > range.end) return Option(false, 0);
    int value = range.start;
    if (range.start < range.end) range.start++; else range.done = true;
    return Option(true, value);
}

void checks() {
    int sums[2] = int[](0, 0);
    Range rows = Range(1, 3, false);
    while (true) {
        Option row = next(rows);
        if (!row.some) break;
        Range columns = Range(0, 1, false);
        while (true) {
            sums[I(1)] += 100 * row.value;
            Option column = next(columns);
            if (!column.some) break;
            sums[I(1)] += column.value;
        }
    }
    EXPECT(sums[1] == 1803);
}

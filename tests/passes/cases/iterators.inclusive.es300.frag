#version 450
// A range that includes its end, stepped with a flag.
//! optimize = true
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
// What Rust's `RangeInclusive::next` does, with its tag.
struct Range { int start, end; bool done; };
struct Option { bool some; int value; };

Option next(inout Range range) {
    if (range.done || range.start > range.end) return Option(false, 0);
    int value = range.start;
    if (range.start < range.end) range.start++; else range.done = true;
    return Option(true, value);
}

void main() {
    float sum = 0.0;
    Range range = Range(-2, 2, false);
    while (true) {
        Option x = next(range);
        if (!x.some) break;
        sum += float(x.value) * uv.x;
    }
    color = vec4(sum);
}

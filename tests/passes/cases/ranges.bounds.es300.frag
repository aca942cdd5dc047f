#version 450
// A check of a counter against a bound that it never reaches.
//! optimize = true
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
struct Option { bool some; int value; };

Option next(inout int start, int end) {
    if (start >= end) return Option(false, 0);
    return Option(true, start++);
}

void main() {
    float sum = 0.0;
    int start = 0;
    while (true) {
        Option x = next(start, 4);
        if (!x.some) break;
        if (x.value >= 8) discard;
        sum += float(x.value) * uv.x;
    }
    color = vec4(sum);
}

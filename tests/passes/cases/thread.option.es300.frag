#version 450
// A tag that is set only to be tested.
//! optimize = true
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };
struct Option { bool some; int value; };

Option next(inout int start, int end) {
    if (start >= end) return Option(false, 0);
    return Option(true, start++);
}

void main() {
    float sum = 0.0;
    int start = 0;
    while (true) {
        Option x = next(start, n);
        if (!x.some) break;
        sum += float(x.value) * uv.x;
    }
    color = vec4(sum);
}

#version 450
// A check of a counter against a bound that it never reaches.
//! optimize = true
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
float first(float x) {
    for (int i = 0; i < 4; i++) {
        if (i >= 8) return -1.0;
        if (x > float(i)) return x;
    }
    return 0.0;
}

void main() {
    color = vec4(first(uv.x));
}

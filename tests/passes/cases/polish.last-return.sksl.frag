#version 450
// SkSL thinks that every loop can finish.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
float grow(float x) {
    while (true) {
        if (x > 1.0) return x;
        x *= 2.0;
    }
}

void main() {
    color = vec4(grow(uv.x));
}

#version 450
// Discard from a loop two calls down. Nothing after it counts.
//! optimize = true
//! red = [10, 0, 30, 0]

layout(location = 0) out vec4 color;

int keepEven(int column) {
    for (int odd = 1; odd < 4; odd += 2) {
        if (column == odd) discard;
    }
    return column;
}

float shade(int column) {
    int left = keepEven(column);
    for (int n = 0; n < 50 && left != 0 && left != 2; n++) left = (left + 2) % 4;
    return float(10 + 10 * left);
}

void main() {
    color = vec4(1.0);
    color = vec4(shade(int(gl_FragCoord.x) % 4) / 255.0, 0.0, 0.0, 1.0);
}

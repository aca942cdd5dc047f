#version 450
// A local that is carried from trip to trip starts at zero, outside.
layout(location = 0) out vec4 color;

void main() {
    float last;
    for (int i = 0; i < 4; i++) {
        if (i > 0) color.x = last;
        last = float(i);
    }
}

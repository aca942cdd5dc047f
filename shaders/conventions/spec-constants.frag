#version 450
// Specialisation constants of each type. One sizes an array, and one is derived.
//! pixels = [{ at = [0, 0], is = [30, 7, 0, 255] }]

layout(constant_id = 0) const int COUNT = 3;
layout(constant_id = 1) const float STEP = 10.0;
layout(constant_id = 7) const bool BLUE = false;
const int ODD = 2 * COUNT + 1;
layout(location = 0) out vec4 color;

void main() {
    float steps[COUNT];
    for (int i = 0; i < COUNT; i++) steps[i] = STEP * float(i + 1);
    color = vec4(vec2(steps[COUNT - 1], ODD) / 255.0, BLUE, 1.0);
}

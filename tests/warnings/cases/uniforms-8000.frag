#version 450
//! es100: !target-limit
//! es300: !target-limit
//! sksl: device-limit
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Table { vec4 table[8000]; };

void main() {
    color = table[7999];
}

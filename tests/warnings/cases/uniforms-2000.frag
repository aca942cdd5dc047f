#version 450
//! es100: device-limit
//! es300: device-limit
//! sksl: device-limit
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Table { vec4 table[2000]; };

void main() {
    color = table[1999];
}

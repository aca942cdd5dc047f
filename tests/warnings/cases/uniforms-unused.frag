#version 450
//! es100:
//! es300:
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Table { vec4 table[8000]; };

void main() {
    color = vec4(1.0);
}

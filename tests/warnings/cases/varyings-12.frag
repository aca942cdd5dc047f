#version 450
//! es100: device-limit
//! es300:
layout(location = 0) out vec4 color;
layout(location = 0) in vec4 rows[12];

void main() {
    color = rows[11];
}

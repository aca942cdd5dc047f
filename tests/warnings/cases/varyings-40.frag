#version 450
//! es100: !target-limit
//! es300: !target-limit
layout(location = 0) out vec4 color;
layout(location = 0) in vec4 rows[20];
layout(location = 20) in vec4 more[20];

void main() {
    color = rows[0] + more[0];
}

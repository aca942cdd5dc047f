#version 450
//! es300: dropped-precise
//! sksl: dropped-precise
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    precise vec2 sum = uv * uv + uv;
    color = sum.xyxy;
}

#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Look { float blue; };
layout(constant_id = 7) const float GAIN = 0.75;

void main() {
    color = vec4(uv * GAIN, blue, 1.0);
}

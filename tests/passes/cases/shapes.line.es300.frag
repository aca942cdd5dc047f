#version 450
// A 1D texture is one texel high.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler1D ramp;

void main() {
    color = texture(ramp, uv.x);
}

#version 450
// As a blender it takes both colours; as a colour filter, the first.
//! inputs = { source = [0.8, 0.4, 0.2, 1], backdrop = [0, 0.2, 0.6, 1], amount = 0.5 }
//! pixels = [{ at = [0, 0], is = [26, 77, 179, 255] }]

layout(binding = 0) uniform Settings { float amount; };
layout(location = 0) in vec4 source;
layout(location = 1) in vec4 backdrop;
layout(location = 0) out vec4 color;

void main() {
    color = mix(source.bgra, backdrop, amount);
}

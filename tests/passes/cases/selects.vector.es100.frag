#version 450
// A choice for each component.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color.xy = mix(uv, vec2(1.0), lessThan(uv, vec2(0.5)));
}

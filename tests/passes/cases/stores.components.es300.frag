#version 450
// glslang stores a swizzle one component at a time.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color.zx = uv * 2.0;
}

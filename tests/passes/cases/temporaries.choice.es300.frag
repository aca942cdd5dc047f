#version 450
// `?:` is an `if` that fills a temporary.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(uv.x < 0.5 ? sin(uv.y) : cos(uv.y));
}

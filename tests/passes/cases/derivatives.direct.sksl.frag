#version 450
// The operand is computed again for the other column.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(dFdx(sin(uv.x)));
}

#version 450
// A matrix that is not square.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    mat2x3 spread = outerProduct(vec3(uv, 1.0), uv);
    color.xyz = spread * uv;
}

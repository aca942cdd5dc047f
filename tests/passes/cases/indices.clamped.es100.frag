#version 450
// A tree of tests needs no clamp before it.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    vec3 tints[3] = vec3[](uv.xxy, uv.yyx, vec3(0.5));
    color = vec4(tints[clamp(n, 0, 2)] + tints[clamp(n, 1, 2)], 1.0);
}

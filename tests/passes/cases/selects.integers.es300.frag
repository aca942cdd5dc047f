#version 450
// `mix` takes bools only for floats.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    color.xy = vec2(mix(ivec2(n), ivec2(1), lessThan(uv, vec2(0.5))));
}

#version 450
// Only one component changes.
//! optimize = true
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    vec3 p = color.xyz;
    for (int i = 0; i < n; i++) p.y = sin(p.y);
    color.xyz = p;
}

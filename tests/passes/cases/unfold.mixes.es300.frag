#version 450
// An optimiser has put several statements into one.
//! optimize = true
layout(location = 0) in vec2 position;
layout(location = 0) out vec4 color;

void main() {
    vec3 stripes = mix(vec3(0.9, 0.5, 0.1), vec3(0.1, 0.4, 0.8), smoothstep(0.4, 0.6, fract(position.x * 8.0)));
    vec3 rings = mix(stripes, vec3(1.0, 0.9, 0.8), smoothstep(0.2, 0.3, fract(length(position) * 5.0)));
    color = vec4(mix(rings, vec3(0.0), step(0.9, position.y)), 1.0);
}

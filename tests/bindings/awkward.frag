#version 450
// Names that are keywords of a host language or collide there, and every shape of value.
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Uniforms {
    float type;
    vec3 final;
    int iCount;
    uint i_count;
    mat2 toString;
    layout(row_major) mat3 self;
    vec2 uniforms[2];
    mat2 pack[2];
} u;
layout(binding = 1) uniform sampler2D source;

void main() {
    vec2 at = u.toString * u.uniforms[0] + u.pack[1] * u.uniforms[1];
    color = texture(source, at) * u.type + vec4(u.self * u.final, float(u.iCount) + float(u.i_count));
}

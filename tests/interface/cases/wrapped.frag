#version 450
// The block and the names that DXC writes.
struct Material { vec3 tint; float gain; mat2 spin; };
layout(binding = 1) uniform type_material { layout(offset = 16, row_major) Material material; } material;
layout(binding = 2) uniform sampler2D picture;
layout(location = 0) in vec2 in_var_uv;
layout(location = 1) in vec3 in_var_COLOR0;
layout(location = 0) out vec4 out_var_SV_TARGET;

void main() {
    vec3 lit = material.material.tint * material.material.gain * in_var_COLOR0;
    out_var_SV_TARGET = texture(picture, material.material.spin * in_var_uv) * vec4(lit, 1.0);
}

#version 450
// Named as HLSL's compilers do it, with row-major matrices and a vector on their left.
layout(binding = 0, row_major) uniform Constants {
    mat4 first;
    mat4 second;
};
layout(location = 0) in vec3 in_var_POSITION0;
layout(location = 1) in vec2 in_var_TEXCOORD0;
layout(location = 2) in vec3 in_var_POSITION1;
layout(location = 3) in float in_var_TEXCOORD2;
layout(location = 0) noperspective out vec2 place;

void main() {
    place = in_var_TEXCOORD0;
    gl_Position = vec4(in_var_POSITION0 * in_var_TEXCOORD2 + in_var_POSITION1, 1.0) * first * second;
}

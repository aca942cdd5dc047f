#version 450
// Varyings of every shape, under other names than the fragment stage gives them.

struct Surface {
    vec3 normal;
    float weights[2];
};

layout(location = 0) in vec2 corner;
layout(location = 0) out vec2 outPosition;
layout(location = 1) out Surface outSurface;
layout(location = 4) out mat3x2 outBasis;
layout(location = 7) flat out ivec2 outCell;
layout(location = 8) flat out uint outMask;
layout(location = 9) out Extras { vec2 pair[2]; } outExtras;
layout(location = 11) out float outUnread;

void main() {
    gl_Position = vec4(corner, 0.0, 1.0);
    outPosition = corner;
    outSurface = Surface(vec3(1.0, 2.0, 3.0), float[](4.0, 5.0));
    outBasis = mat3x2(6.0, 7.0, 8.0, 9.0, 10.0, 11.0);
    outCell = ivec2(-12, 1300);
    outMask = 14u;
    outExtras.pair = vec2[](vec2(15.0, 16.0), vec2(17.0, 18.0));
    outUnread = 19.0;
}

#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"
// `knobs` is a plane that cuts the mesh.
layout(location = 0) in vec3 position;
layout(location = 0) out vec3 place;
out gl_PerVertex {
    vec4 gl_Position;
    float gl_ClipDistance[2];
};

void main() {
    place = position;
    gl_Position = camera * vec4(position, 1.0);
    gl_ClipDistance[0] = dot(knobs, vec4(position, 1.0));
    gl_ClipDistance[1] = dot(knobs.zxyw, vec4(position, 1.0));
}

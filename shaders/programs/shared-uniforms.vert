#version 450
// A block, push constants and a texture that both stages use, and run-time indices into uniforms.

struct Bone {
    vec4 rows[2];
};

layout(binding = 0) uniform Scene {
    int count;
    Bone bones[3];
    mediump vec4 tints[2];
} scene;
layout(binding = 1) uniform VertexOnly { float scale; } own;
layout(binding = 2) uniform sampler2D heights;
layout(push_constant) uniform Push { int first; int second; } push;

layout(location = 0) in vec2 corner;
layout(location = 0) out vec4 numbers;
layout(location = 1) out vec4 height;

void main() {
    gl_Position = vec4(corner, 0.0, 1.0);
    int one = push.second / 4;
    float sum = 0.0;
    for (int i = 0; i < scene.count; i++) sum += scene.bones[i].rows[one].x;
    numbers = vec4(sum, scene.tints[one].y, own.scale, textureSize(heights, 0).x);
    height = textureLod(heights, vec2(0.8, 0.7), 1.0);
}

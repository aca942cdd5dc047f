#version 450
// Storage buffers of structs, matrices and odd strides. Each float is its own byte offset, up to 996.
//! optimize = true
#extension GL_EXT_scalar_block_layout : require
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct Bone { mat4 pose; vec3 tip; float weight; vec2 limits[2]; };
layout(binding = 0, std430) readonly buffer Skeleton {
    float first;
    vec3 origin;
    float spans[3];
    mat3 columns;
    layout(row_major) mat2x3 rows;
    Bone bones[];
};

// Nothing writes it, though it may be written.
struct Corner { vec3 position; vec2 uv; };
layout(binding = 2, scalar) buffer Mesh { Corner corners[]; } mesh;

float reach(Bone bone) { return bone.tip.z + bone.limits[1].y; }

void checks() {
    EXPECT(first == 0.0 && origin == vec3(16.0, 20.0, 24.0) && spans[I(2)] == 36.0);
    EXPECT(columns[I(1)] == vec3(64.0, 68.0, 72.0) && columns * vec3(0.0, 0.0, F(1.0)) == vec3(80.0, 84.0, 88.0));
    EXPECT(rows[I(1)] == vec3(100.0, 108.0, 116.0) && rows[0][I(2)] == 112.0);
    EXPECT(rows * vec2(F(1.0), 0.0) == vec3(96.0, 104.0, 112.0));
    EXPECT(bones.length() == 9 && bones[I(8)].weight == 972.0 && bones[I(3)].pose[I(2)][I(1)] == 452.0);
    EXPECT(reach(bones[I(1)]) == 296.0 + 316.0);

    EXPECT(mesh.corners.length() == 50 && mesh.corners[mesh.corners.length() - 1].uv == vec2(992.0, 996.0));
    int column = int(gl_FragCoord.x) + 4 * int(gl_FragCoord.y);
    EXPECT(mesh.corners[column].position == 20.0 * float(column) + vec3(0.0, 4.0, 8.0));
    float sum = 0.0;
    for (int i = 0; i < 50; i++) sum += mesh.corners[i].uv.x;
    EXPECT(sum == 25100.0);
}

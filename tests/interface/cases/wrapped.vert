#version 450
// The structs and numbered names that Slang writes.
struct _MatrixStorage_float4x4_ColMajorstd140_0 { vec4 data_0[4]; };
struct _MatrixStorage_float3x2_ColMajorstd140_0 { vec3 data_1[2]; };
struct _Array_std140_matrix_0 { _MatrixStorage_float3x2_ColMajorstd140_0 data_2[2]; };
struct _Array_std140_float3_0 { float data_3[3]; };
layout(binding = 0) uniform block_Scene_std140_0 {
    _MatrixStorage_float4x4_ColMajorstd140_0 view_0;
    _Array_std140_matrix_0 bones_0;
    _Array_std140_float3_0 weights_0;
    int pick_0;
} scene_0;
layout(location = 0) in vec4 input_position_0;
layout(location = 1) in vec2 input_uv_0;
layout(location = 0) out vec2 entryPointParam_main_coords_0;
layout(location = 1) out vec3 entryPointParam_main_shade_0;

mat4 unpack(_MatrixStorage_float4x4_ColMajorstd140_0 stored) {
    return mat4(stored.data_0[0], stored.data_0[1], stored.data_0[2], stored.data_0[3]);
}

void main() {
    gl_Position = unpack(scene_0.view_0) * input_position_0;
    entryPointParam_main_coords_0 = input_uv_0;
    entryPointParam_main_shade_0 = scene_0.bones_0.data_2[scene_0.pick_0].data_1[1] * scene_0.weights_0.data_3[2];
}

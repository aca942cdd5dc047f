#version 450
//! clean = true
struct _MatrixStorage_float2x2std140 { vec2 data[2]; };
struct Scene { _MatrixStorage_float2x2std140 spin; float gain; };
layout(binding = 0) uniform Block { Scene scene; } block;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(block.scene.spin.data[1], block.scene.gain, 1.0);
}

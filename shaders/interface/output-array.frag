#version 450
// An array of colour outputs, indexed at run time.
//! pixels = [
//!     { at = [0, 0], is = [255, 0, 0, 255] }, { at = [0, 0], output = 1, is = [0, 0, 255, 255] },
//!     { at = [1, 0], is = [0, 0, 255, 255] }, { at = [1, 0], output = 1, is = [255, 0, 0, 255] },
//! ]

layout(location = 0) out vec4 colors[2];

void main() {
    for (int i = 0; i < 2; i++) colors[i] = vec4(0.0, 0.0, 1.0, 1.0);
    colors[int(gl_FragCoord.x) % 2] = vec4(1.0, 0.0, 0.0, 1.0);
}

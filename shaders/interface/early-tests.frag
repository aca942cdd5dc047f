#version 450
// Early fragment tests, a `noperspective` input and the view index, in a stage on its own.
//! inputs = { view_index = 2 }
//! pixels = [{ at = [1, 0], is = [96, 32, 102, 255] }]
#extension GL_EXT_multiview : require

layout(early_fragment_tests) in;
layout(location = 0) noperspective in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(uv, 0.2 * float(gl_ViewIndex), 1.0);
}

#version 450
// The only store to the colour cannot be reached. WebGL refuses to draw unless there is one.
//! red = [0, 0, 0, 0]
#extension GL_EXT_demote_to_helper_invocation : require

layout(location = 0) out vec4 color;

void main() {
    demote;
    color = vec4(1.0);
}

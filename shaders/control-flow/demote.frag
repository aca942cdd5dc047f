#version 450
// A demoted pixel knows that it is one, and is not drawn.
//! red = [10, 0, 30, 0]
#extension GL_EXT_demote_to_helper_invocation : require

layout(location = 0) out vec4 color;

void main() {
    int column = int(gl_FragCoord.x) % 4;
    if (column == 1 || column == 3) demote;
    color = vec4(helperInvocationEXT() ? 1.0 : float(10 + 10 * column) / 255.0, 0.0, 0.0, 1.0);
}

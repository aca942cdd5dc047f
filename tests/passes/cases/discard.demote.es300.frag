#version 450
// A demoted pixel runs on for its neighbours.
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    if (uv.x < 0.5) demote;
    color = vec4(dFdx(uv.y));
}

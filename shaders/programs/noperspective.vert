#version 450
// The triangle recedes to the right. Only the fragment stage's qualifiers count, and these disagree with them.

layout(location = 0) in vec2 corner;
layout(location = 0) out float straight;
layout(location = 1) noperspective out float receding;
layout(location = 2) noperspective out vec2 both[2];

void main() {
    straight = receding = 0.5 + 0.5 * corner.x;
    both = vec2[](vec2(0.0), vec2(0.0, 1.0 - straight));
    gl_Position = vec4(corner, 0.0, 1.0) * (1.5 + 0.5 * corner.x);
}

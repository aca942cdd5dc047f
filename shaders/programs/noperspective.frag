#version 450
// Linked with noperspective.vert.
//! pixels = [{ at = [1, 0], is = [96, 36, 159, 255] }, { at = [3, 2], is = [223, 105, 32, 255] }]

layout(location = 0) noperspective in float straight;
layout(location = 1) in float receding;
layout(location = 2) noperspective in vec2 both[2];
layout(location = 0) out vec4 color;

void main() {
    color = vec4(straight, receding, both[1].y, 1.0);
}

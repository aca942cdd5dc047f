#version 450
// Its position is given in clip space.
layout(location = 0) in vec4 position;
layout(location = 0) noperspective out vec2 place;

void main() {
    place = 0.5 + 0.5 * position.xy / position.w;
    gl_Position = position;
}

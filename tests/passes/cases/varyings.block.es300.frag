#version 450
// An input block becomes a varying for each member.
layout(location = 0) out vec4 color;
layout(location = 0) in Surface { vec4 tint; float gain; } surface;

void main() {
    color = surface.tint * surface.gain;
}

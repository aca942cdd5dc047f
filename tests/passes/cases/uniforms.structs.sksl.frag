#version 450
// An array of structs becomes an array for each member.
layout(location = 0) out vec4 color;
struct Lamp { vec4 tint; float reach; };
layout(binding = 0) uniform Scene { Lamp lamps[2]; };

void main() {
    color = lamps[1].tint;
}

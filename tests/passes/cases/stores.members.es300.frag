#version 450
// glslang copies a struct out of a block one member at a time.
layout(location = 0) out vec4 color;
struct Lamp { vec4 tint; float reach; };
layout(binding = 0) uniform Scene { Lamp lamp; };

void main() {
    Lamp own = lamp;
    color = own.tint;
}

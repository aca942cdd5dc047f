#version 450
// Members that share a texel share its fetch.
//! optimize = true
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };
struct Lamp { vec3 tint; float reach; };
layout(binding = 0) readonly buffer Lamps { Lamp lamps[]; };

void main() {
    Lamp lamp = lamps[n];
    color = vec4(lamp.tint * lamp.reach, lamps.length());
}

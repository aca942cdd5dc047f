#version 450
// Lamps from a storage buffer, which no target has: it becomes
// a texture. Add four numbers to it for one more lamp.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

struct Lamp { float orbit, red, green, blue; };
layout(binding = 0) readonly buffer Lamps { Lamp all[]; } lamps;
layout(binding = 1) uniform Look { float reach; float time; };

void main() {
    vec3 light = vec3(0.01, 0.01, 0.04);
    for (int i = 0; i < min(lamps.all.length(), 16); i++) {
        Lamp lamp = lamps.all[i];
        float angle = 2.4 * float(i) + 0.3 * time / lamp.orbit;
        vec2 at = lamp.orbit * vec2(cos(angle), sin(angle));
        float far = distance(2.0 * uv - 1.0, at) + 0.001;
        float glow = pow(0.3 * reach / far, 1.3);
        light += glow * vec3(lamp.red, lamp.green, lamp.blue);
    }
    color = vec4(1.0 - exp(-light), 1.0);
}

#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
struct Lamp { vec4 place; vec4 tint; };
layout(binding = 0) readonly buffer Lamps { Lamp all[]; } lamps;
layout(binding = 1) uniform Look { float reach; };

void main() {
    vec3 light = vec3(0.0);
    for (int i = 0; i < min(lamps.all.length(), 8); i++) {
        light += lamps.all[i].tint.rgb * exp(-distance(uv, lamps.all[i].place.xy) / reach);
    }
    color = vec4(min(light, 1.0), 1.0);
}

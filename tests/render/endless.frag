#version 450

layout(location = 0) out vec4 color;
layout(binding = 0) uniform Params {
    float stride;
};

void main() {
    float trips = 0.0;
    for (float travelled = 0.0; travelled < 1.0; travelled += stride) trips++;
    color = vec4(trips / 255.0);
}

#version 450
// Each of the first pixels shows one input, as bytes.

struct Lamp {
    vec3 tint;
    float reach;
};

layout(location = 3) in vec2 second;
layout(location = 1) in vec2 uv;
layout(location = 2) flat in int layer;
layout(location = 0) out vec4 color;

layout(binding = 0) uniform Params {
    float time;
    uint count;
    bool lit;
    layout(row_major) mat2x3 frame;
    Lamp lamps[2];
    float shared_name;
} params;

layout(push_constant) uniform Push {
    float gain;
    float shared_name;
};

void main() {
    int x = int(gl_FragCoord.x);
    vec4 bytes = vec4(uv * 255.0, 0.0, 255.0);
    if (x == 0) bytes = vec4(params.time, params.count, params.lit, gain);
    if (x == 1) bytes = vec4(params.frame[1], params.frame[0].y);
    if (x == 2 || x == 3) bytes = vec4(params.lamps[x - 2].tint, params.lamps[x - 2].reach);
    if (x == 4) bytes = vec4(second, layer, params.shared_name + shared_name);
    color = bytes / 255.0;
}

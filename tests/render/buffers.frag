#version 450
// Each column of pixels reads one element of each run-time array, and each row one thing in it.

struct Item {
    vec3 tint;
    int reach;
    mat2x3 frame;
    float weights[3];
};

layout(location = 0) out vec4 color;
layout(std430, binding = 0) readonly buffer Items { uint count; vec2 shift; Item items[]; } world;
layout(std140, binding = 1, row_major) readonly buffer Frames { mat2x3 frames[]; };
layout(std430, binding = 2) buffer Numbers { float numbers[]; };
layout(binding = 3) uniform Settings { int count; } settings;

void main() {
    int x = int(gl_FragCoord.x);
    Item whole = world.items[x];
    switch (int(gl_FragCoord.y)) {
        case 0: color = vec4(whole.tint, -whole.reach); break;
        case 1: color = vec4(world.items[x].frame[1], world.items[x].weights[x]); break;
        case 2: color = vec4(frames[x][0], frames[x][x % 2][2]); break;
        case 3: color = vec4(world.count, world.shift, settings.count); break;
        case 4: color = vec4(world.items.length(), frames.length(), numbers.length() / 10000, 0.0); break;
        default: color = vec4(numbers[numbers.length() - 1 - x] / 4096.0);
    }
    color /= 255.0;
}

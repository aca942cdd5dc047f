#version 450
// Black unless the mode is right, which no name tells.
layout(binding = 0) uniform Settings {
    vec2 resolution;
    int mode;
    float weights[40];
};
layout(location = 0) out vec4 color;

void main() {
    color = mode == 2 ? vec4(gl_FragCoord.xy / resolution, weights[39], 1.0) : vec4(0.0);
}

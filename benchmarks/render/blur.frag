#version 450
// Nothing but texture reads, which the examples have none of.

layout(binding = 0) uniform Frame {
    vec2 resolution;
    float time;
};
layout(binding = 1) uniform sampler2D picture;
layout(location = 0) out vec4 color;

void main() {
    vec4 sum = vec4(0.0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            sum += texture(picture, (gl_FragCoord.xy + 0.7 * time * vec2(x, y)) / resolution);
        }
    }
    color = sum / 9.0;
}

#version 450
layout(location = 0) out vec4 color;

layout(binding = 0) uniform Settings { int waves; };

void main() {
    vec2 p = gl_FragCoord.xy / 64.0;
    float sum = 0.0;
    for (int i = 0; i < waves; i++) {
        sum += sin(p.x * float(i + 1) + p.y) / float(i + 2);
    }
    color = vec4(vec3(0.5 + 0.4 * sum), 1.0);
}

#version 450
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Count { int trips; };

void main() {
    color = vec4(0.0, gl_FragCoord.x / 4.0, 0.0, 1.0);
    for (int i = 0; i < trips; i++) color.r += 16.0 / 255.0;
}

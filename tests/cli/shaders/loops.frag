#version 450
// Twelve loops with no provable length.
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Look { float limit; };

#define GROW while (x < limit) x = x * 1.5 + 1.0; x *= 0.5;

float grow(float x) {
    while (x < limit) x += 1.0; // the quoted line
    GROW GROW GROW GROW GROW GROW GROW GROW GROW GROW GROW
    return x;
}

void main() {
    color = vec4(grow(gl_FragCoord.x));
}

#version 450
// Silk: a sheet folded again and again by sine waves.
// Edit anything. The picture follows as you type.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

layout(binding = 0) uniform Look {
    vec3 warmColor;
    vec3 coolColor;
    int folds;
    float sheen;
    float time;
};

float height(vec2 p) {
    for (int i = 1; i <= min(folds, 12); i++) {
        float n = float(i);
        p += 0.7 / n * sin(0.8 * n * p.yx + 0.25 * time + n);
        p = vec2(p.y, -p.x);
    }
    return sin(2.0 * p.x + 1.2 * p.y);
}

void main() {
    vec2 p = 5.0 * uv;
    float h = height(p);
    float dx = height(p + vec2(0.01, 0.0)) - h;
    float dy = height(p + vec2(0.0, 0.01)) - h;
    vec3 normal = normalize(vec3(-dx, -dy, 0.03));
    float lit = max(dot(normal, vec3(-0.36, -0.48, 0.8)), 0.0);

    vec3 cloth = mix(coolColor, warmColor, 0.5 + 0.5 * h);
    vec3 glint = vec3(0.5 * sheen * pow(lit, 24.0));
    color = vec4(cloth * (0.2 + 0.85 * lit) + glint, 1.0);
}

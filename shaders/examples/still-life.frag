#version 310 es
// A ray marcher: three shapes on a table, with soft shadows, ambient occlusion and a table of materials.
//! optimize = true
//! reference = "source"
//! inputs = { resolution = [48, 48], time = 2 }
precision highp float;
precision highp int;

layout(binding = 0) uniform Frame {
    vec2 resolution;
    float time;
};
layout(location = 0) out vec4 fragColor;

struct Hit {
    float distance;
    int material;
};

const vec3 ALBEDO[4] = vec3[](vec3(0.55, 0.5, 0.45), vec3(0.8, 0.12, 0.08), vec3(0.05, 0.35, 0.5), vec3(0.9, 0.55, 0.1));
const vec3 SUN = normalize(vec3(-0.6, 0.7, 0.5));

mat2 rotate(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

Hit nearer(Hit a, Hit b) {
    if (a.distance < b.distance) return a;
    return b;
}

Hit scene(vec3 p) {
    Hit hit = Hit(p.y, 0);
    hit = nearer(hit, Hit(length(p - vec3(0.75, 0.55, 0.35)) - 0.55, 1));

    vec3 q = p - vec3(-0.55, 0.65, -0.5);
    q.xz *= rotate(0.3 * time);
    hit = nearer(hit, Hit(length(max(abs(q) - vec3(0.4, 0.55, 0.4), 0.0)) - 0.1, 2));

    q = p - vec3(-0.45, 0.16, 1.0);
    return nearer(hit, Hit(length(vec2(length(q.xz) - 0.4, q.y)) - 0.16, 3));
}

vec3 normalAt(vec3 p) {
    vec3 n = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 corner = 2.0 * vec3(((i + 3) >> 1) & 1, (i >> 1) & 1, i & 1) - 1.0;
        n += corner * scene(p + 0.002 * corner).distance;
    }
    return normalize(n);
}

float softShadow(vec3 p) {
    float light = 1.0;
    for (float t = 0.03; t < 4.0;) {
        float d = scene(p + SUN * t).distance;
        if (d < 0.001) return 0.0;
        light = min(light, 7.0 * d / t);
        t += clamp(d, 0.03, 0.25);
    }
    return smoothstep(0.0, 1.0, light);
}

float occlusion(vec3 p, vec3 n) {
    float hidden = 0.0;
    for (int i = 1; i <= 4; i++) {
        float reach = 0.09 * float(i);
        hidden += (reach - scene(p + n * reach).distance) / float(1 << i);
    }
    return clamp(1.0 - 5.0 * hidden, 0.0, 1.0);
}

void main() {
    vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y * vec2(1.0, -1.0);
    vec3 eye = vec3(0.4, 2.4, 4.2);
    vec3 forward = normalize(vec3(0.0, 0.4, 0.1) - eye);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec3 ray = mat3(right, cross(right, forward), forward) * normalize(vec3(p, 2.7));

    float t = 0.0;
    Hit hit;
    int steps = 0;
    do {
        hit = scene(eye + ray * t);
        t += hit.distance;
    } while (hit.distance > 0.0005 * t && t < 20.0 && ++steps < 120);

    vec3 at = eye + ray * t;
    vec3 n = normalAt(at);
    float sun = max(dot(n, SUN), 0.0) * softShadow(at + 0.005 * n);
    vec3 light = sun * vec3(1.5, 1.3, 1.0) + occlusion(at, n) * (0.6 + 0.4 * n.y) * vec3(0.25, 0.32, 0.45);
    vec3 color = ALBEDO[hit.material] * light;
    if (hit.material != 0) color += sun * pow(max(dot(reflect(ray, n), SUN), 0.001), 24.0);
    color = mix(color, vec3(0.1, 0.11, 0.16), smoothstep(4.5, 13.0, t));
    fragColor = vec4(sqrt(tanh(color)), 1.0);
}

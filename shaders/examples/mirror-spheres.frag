#version 310 es
// A ray tracer: a constant array of structs, a loop over bounces, and a floor filtered with derivatives.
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

struct Sphere {
    vec3 center;
    float radius;
    vec3 tint;
};

const Sphere SPHERES[] = Sphere[](
    Sphere(vec3(0.0, 1.0, 0.0), 1.0, vec3(0.9, 0.9, 0.95)),
    Sphere(vec3(-1.35, 0.5, 1.1), 0.5, vec3(1.0, 0.65, 0.25)),
    Sphere(vec3(1.2, 0.4, 1.4), 0.4, vec3(0.9, 0.25, 0.3)));
const vec3 SUN = vec3(0.48, 0.8, 0.36);

int intersect(vec3 origin, vec3 ray, inout float nearest) {
    int found = -1;
    for (int i = 0; i < SPHERES.length(); ++i) {
        vec3 to = SPHERES[i].center - origin;
        float along = dot(to, ray);
        float inside = SPHERES[i].radius * SPHERES[i].radius - dot(to, to) + along * along;
        if (inside < 0.0) continue;
        float t = along - sqrt(inside);
        if (t > 0.001 && t < nearest) {
            nearest = t;
            found = i;
        }
    }
    return found;
}

vec3 sky(vec3 ray) {
    vec3 color = mix(vec3(1.0, 0.75, 0.55), vec3(0.12, 0.3, 0.7), sqrt(max(ray.y, 0.0)));
    return color + 3.0 * smoothstep(0.96, 1.0, dot(ray, SUN));
}

float checks(vec2 p) {
    vec2 wave = abs(fract(p) - 0.5) - 0.25;
    vec2 side = clamp(2.0 * wave / (fwidth(p) + 0.001), -1.0, 1.0);
    return 0.5 + 0.5 * side.x * side.y;
}

void main() {
    vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y * vec2(1.0, -1.0);
    vec3 origin = vec3(0.2 * sin(time), 1.6, 5.0);
    vec3 ray = normalize(vec3(p.x - 0.08, p.y - 0.4, -2.2));

    vec3 carried = vec3(1.0);
    for (int bounces = 4; bounces > 0; bounces--) {
        float t = 1e9;
        int index = intersect(origin, ray, t);
        if (index < 0) break;
        Sphere sphere = SPHERES[index];
        origin += ray * t;
        ray = reflect(ray, normalize(origin - sphere.center));
        carried *= sphere.tint;
    }

    float toFloor = origin.y / max(-ray.y, 0.001);
    vec3 at = origin + ray * toFloor;
    float far = 1e9;
    vec3 ground = mix(vec3(0.04, 0.05, 0.08), vec3(0.7), checks(0.5 * at.xz));
    if (intersect(at, SUN, far) >= 0) ground *= vec3(0.25, 0.3, 0.4);
    fragColor = vec4(sqrt(carried * mix(sky(ray), ground, exp(-0.004 * toFloor * toFloor))), 1.0);
}

#version 310 es
// A voxel island, walked cell by cell with boolean masks and integer vectors.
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

int heightAt(ivec2 column) {
    vec2 p = vec2(column);
    return int(floor(7.3 - 0.075 * dot(p, p) + 1.7 * sin(0.7 * p.x + 1.0) * cos(0.6 * p.y)));
}

bool solid(ivec3 cell) {
    return all(lessThan(abs(cell.xz), ivec2(11))) && cell.y >= -2 && cell.y <= max(heightAt(cell.xz), 0);
}

bool trace(vec3 origin, vec3 ray, out ivec3 cell, out vec3 normal, out float t) {
    cell = ivec3(floor(origin));
    vec3 stride = abs(1.0 / ray);
    vec3 next = (sign(ray) * (vec3(cell) - origin + 0.5) + 0.5) * stride;
    t = 0.0;
    normal = vec3(0.0);
    while (!solid(cell) && t < 48.0) {
        bvec3 axis = lessThanEqual(next, min(next.yzx, next.zxy));
        t = min(next.x, min(next.y, next.z));
        next += vec3(axis) * stride;
        cell += ivec3(axis) * ivec3(sign(ray));
        normal = -vec3(axis) * sign(ray);
    }
    return solid(cell);
}

vec3 material(ivec3 cell) {
    vec3 layers[5] = vec3[](vec3(0.1, 0.45, 0.75), vec3(0.9, 0.8, 0.5), vec3(0.3, 0.62, 0.22), vec3(0.5, 0.46, 0.42), vec3(1.0));
    int layer = cell.y <= 0 ? 0 : min(1 + cell.y / 2, 4);
    return layers[layer] * (((cell.x ^ cell.y ^ cell.z) & 1) == 0 ? 1.0 : 0.92);
}

void main() {
    vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y * vec2(1.0, -1.0);
    float angle = 0.55 + 0.1 * time;
    vec3 forward = normalize(vec3(-sin(angle), -0.63, -cos(angle)));
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec3 origin = vec3(0.5, 1.3, 0.5) - 22.0 * forward + 15.3 * (p.x * right + p.y * cross(right, forward));

    vec3 color = mix(vec3(1.0, 0.82, 0.68), vec3(0.45, 0.65, 0.92), 0.5 + 0.5 * p.y);
    ivec3 cell, blocker;
    vec3 normal, unused;
    float t;
    if (trace(origin, forward, cell, normal, t)) {
        vec3 sun = normalize(vec3(0.75, 0.62, -0.23));
        float light = max(dot(normal, sun), 0.0);
        if (light > 0.0 && trace(origin + forward * t + 0.01 * normal, sun, blocker, unused, t)) light = 0.0;
        color = material(cell) * (vec3(0.5, 0.54, 0.66) + 0.12 * normal.y + light * vec3(0.65, 0.55, 0.35));
    }
    fragColor = vec4(color, 1.0);
}

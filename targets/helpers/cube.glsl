// The point on a face, from 0 to 1, and the face's number.
vec3 cube_face(vec3 d) {
    vec3 size = abs(d);
    vec3 side = step(0.0, d) * 2.0 - 1.0;
    if (size.z >= size.x && size.z >= size.y) {
        return vec3(0.5 + 0.5 * vec2(d.x * side.z, -d.y) / size.z, 4.5 - 0.5 * side.z);
    }
    if (size.y >= size.x) {
        return vec3(0.5 + 0.5 * vec2(d.x, d.z * side.y) / size.y, 2.5 - 0.5 * side.y);
    }
    return vec3(0.5 + 0.5 * vec2(-d.z * side.x, -d.y) / size.x, 0.5 - 0.5 * side.x);
}

vec3 cube_direction(vec3 at) {
    vec2 p = at.xy * 2.0 - 1.0;
    float side = 1.0 - 4.0 * fract(at.z * 0.5);
    vec3 on_x = vec3(side, -p.y, -p.x * side);
    vec3 on_y = vec3(p.x, side, p.y * side);
    vec3 on_z = vec3(p.x * side, -p.y, side);
    vec3 off_x = at.z < 4.0 ? on_y : on_z;
    return at.z < 2.0 ? on_x : off_x;
}

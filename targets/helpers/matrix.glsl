mat2 transpose2(mat2 m) {
    return mat2(m[0].x, m[1].x, m[0].y, m[1].y);
}

mat3 transpose3(mat3 m) {
    return mat3(m[0].x, m[1].x, m[2].x, m[0].y, m[1].y, m[2].y, m[0].z, m[1].z, m[2].z);
}

mat4 transpose4(mat4 m) {
    return mat4(m[0].x, m[1].x, m[2].x, m[3].x, m[0].y, m[1].y, m[2].y, m[3].y,
                m[0].z, m[1].z, m[2].z, m[3].z, m[0].w, m[1].w, m[2].w, m[3].w);
}

mat2 outer_product2(vec2 column, vec2 row) {
    return mat2(column * row.x, column * row.y);
}

mat3 outer_product3(vec3 column, vec3 row) {
    return mat3(column * row.x, column * row.y, column * row.z);
}

mat4 outer_product4(vec4 column, vec4 row) {
    return mat4(column * row.x, column * row.y, column * row.z, column * row.w);
}

float determinant2(mat2 m) {
    return m[0].x * m[1].y - m[1].x * m[0].y;
}

float determinant3(mat3 m) {
    return dot(m[0], cross(m[1], m[2]));
}

// The vector whose dot product with any v is the determinant of the columns v, a, b and c.
vec4 cross4(vec4 a, vec4 b, vec4 c) {
    return vec4(dot(a.yzw, cross(b.yzw, c.yzw)), -dot(a.xzw, cross(b.xzw, c.xzw)),
                dot(a.xyw, cross(b.xyw, c.xyw)), -dot(a.xyz, cross(b.xyz, c.xyz)));
}

float determinant4(mat4 m) {
    return dot(m[0], cross4(m[1], m[2], m[3]));
}

mat2 inverse2(mat2 m) {
    return mat2(m[1].y, -m[0].y, -m[1].x, m[0].x) / determinant2(m);
}

mat3 inverse3(mat3 m) {
    mat3 rows = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return transpose3(rows) / dot(m[0], rows[0]);
}

mat4 inverse4(mat4 m) {
    mat4 rows = mat4(cross4(m[1], m[2], m[3]), -cross4(m[0], m[2], m[3]),
                     cross4(m[0], m[1], m[3]), -cross4(m[0], m[1], m[2]));
    return transpose4(rows) / dot(m[0], rows[0]);
}

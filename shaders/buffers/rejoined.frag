#version 450
// Components that are read one by one, and computed alike, become one read of a swizzle. Each float is its byte offset.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(binding = 0, std430) readonly buffer Stored { vec4 corner; layout(row_major) mat2x3 rows; vec4 points[]; } stored;
layout(binding = 1) uniform Given { vec4 corner; layout(row_major) mat2x3 rows; mat2x3 columns; } given;

void checks() {
    float k = F(2.0);
    int one = I(1);
    EXPECT(vec2(stored.corner.w * k, stored.corner.y * k) == vec2(24.0, 8.0));
    EXPECT(vec2(stored.rows[1].z + k, stored.rows[1].x + k) == vec2(38.0, 22.0));
    EXPECT(vec3(stored.points[one].x - k, stored.points[one].y - k, stored.points[one].z - k) == vec3(62.0, 66.0, 70.0));
    EXPECT(stored.corner.y * given.corner.w + stored.corner.z * given.corner.z == 112.0);

    EXPECT(vec2(given.rows[1].z + k, given.rows[1].x + k) == vec2(54.0, 22.0));
    EXPECT(vec2(given.rows[one].y * k, given.rows[one].z * k) == vec2(72.0, 104.0));
    EXPECT(vec2(given.columns[one].z - k, given.columns[one].y - k) == vec2(86.0, 82.0));
}

#version 450
// Three planes cut off the first column, the last column and the last row.

layout(location = 0) in vec2 corner;
out float gl_ClipDistance[3];

void main() {
    gl_Position = vec4(corner, 0.0, 1.0);
    vec3 planes[3] = vec3[](vec3(1.0, 0.0, 0.5), vec3(-1.0, 0.0, 0.5), vec3(0.0, -1.0, 0.5));
    for (int i = 0; i < 3; i++) gl_ClipDistance[i] = dot(planes[i], vec3(corner, 1.0));
}

#version 450
// No attributes: each instance covers one more column than the next.

layout(location = 0) flat out int instance;

void main() {
    vec2 corner = vec2(gl_VertexIndex << 1 & 2, gl_VertexIndex & 2);
    float right = 1.0 - 0.5 * float(gl_InstanceIndex);
    gl_Position = vec4(right - 8.0 * corner.x, 8.0 * corner.y - 1.0, -0.1 * float(gl_InstanceIndex), 1.0);
    instance = gl_InstanceIndex;
}

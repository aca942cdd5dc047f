#version 450
layout(location = 0) out vec4 color;

layout(binding = 0) uniform Settings { int flags; };

void main() {
    int cell = int(gl_FragCoord.x) * 37 + int(gl_FragCoord.y) * 1031;
    vec3 rgb = vec3(cell & 255, (cell >> 8) & 255, (cell >> 4) & 15) / vec3(255.0, 255.0, 15.0);
    if ((flags & 4) != 0) rgb = 1.0 - rgb;
    color = vec4(rgb, 1.0);
}

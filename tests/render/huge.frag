#version 450

layout(location = 0) out vec4 color;

void main() {
    vec4 cells[40000][40000];
    cells[int(gl_FragCoord.x)][1] = gl_FragCoord;
    color = cells[1][int(gl_FragCoord.y)];
}

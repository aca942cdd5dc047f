#version 450
// An array of arrays.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    float grid[2][2];
    grid[n][1] = uv.x;
    color = vec4(grid[0][n]);
}

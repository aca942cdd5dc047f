#version 450

layout(location = 0) out vec4 color;

void main() {
    vec2 at = floor(gl_FragCoord.xy);
    if (at == vec2(2.0, 2.0)) discard;
    float height = 0.0;
    for (int i = 0; i < 2; i++) height += at.x * at.x + at.x * at.y + at.y;
    color = vec4(dFdx(height), dFdy(height), fwidth(height), 255.0) / 255.0;
}

#version 450
// An integer colour output.
//! refused = ["es100", "sksl", "sksl300"]
//! pixels = [{ at = [2, 1], is = [2, 1, 200, 7] }]

layout(location = 0) out uvec4 id;

void main() {
    id = uvec4(gl_FragCoord.xy, 200u, 7u);
}

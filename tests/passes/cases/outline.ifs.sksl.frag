#version 450
// Ten levels are too deep for Skia.
//! optimize = true
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    color = vec4(0.0);
    if (n > 0) if (n > 1) if (n > 2) if (n > 3) if (n > 4) if (n > 5) if (n > 6) if (n > 7) if (n > 8) if (n > 9) discard;
}

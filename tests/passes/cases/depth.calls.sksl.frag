#version 450
// Nested calls inside nested branches.
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };

void main() {
    if (n > 0) if (n > 1) if (n > 2) if (n > 3) if (n > 4) if (n > 5) if (n > 6)
        color = sin(sin(sin(sin(sin(sin(sin(sin(sin(sin(sin(sin(gl_FragCoord))))))))))));
}

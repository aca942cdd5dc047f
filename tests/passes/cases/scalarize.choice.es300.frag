#version 450
// glslang keeps the result of `?:` on structs in a temporary.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { int n; };
struct Hit { float depth; int id; };

void main() {
    color = vec4((n > 0 ? Hit(sin(uv.x), 1) : Hit(cos(uv.y), 2)).depth);
}

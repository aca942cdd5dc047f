#version 450
// A texture and a block that only this stage has, each the first in its list.

layout(binding = 0) uniform Settings { float lift; } settings;
layout(binding = 1) uniform sampler2D t;

layout(location = 0) in vec2 corner;
layout(location = 0) out vec4 height;
layout(location = 1) out float lift;

void main() {
    gl_Position = vec4(corner, 0.0, 1.0);
    height = textureLod(t, vec2(0.8, 0.7), 0.0);
    lift = settings.lift;
}

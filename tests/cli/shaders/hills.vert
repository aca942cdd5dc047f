#version 450
layout(location = 0) in vec2 position;
layout(binding = 0) uniform sampler2D t;
layout(binding = 1) uniform sampler2D masks[2];
layout(binding = 2) uniform Views { vec4 shift; } views[2];
layout(binding = 3) uniform Clock { float time; };

void main() {
    float height = texture(t, position).r + texture(masks[1], position).r;
    gl_Position = vec4(position, height, time) + views[1].shift;
}

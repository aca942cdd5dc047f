#version 450
layout(location = 0) out vec4 color;
layout(binding = 4) uniform sampler2D t;
layout(binding = 1) uniform sampler2D masks[2];
layout(binding = 5) uniform sampler2D grass;
layout(binding = 6) uniform Look { vec4 tint; };
layout(binding = 3) uniform Clock { float time; };

void main() {
    vec2 at = gl_FragCoord.xy;
    color = texture(t, at) * texture(masks[0], at) * texture(grass, at) * tint * time;
}

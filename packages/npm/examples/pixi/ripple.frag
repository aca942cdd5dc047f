#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Water { float strength; float time; };
layout(binding = 1) uniform sampler2D picture;

void main() {
    color = texture(picture, uv + strength * sin(14.0 * uv.yx + 2.0 * time));
}

#version 450
// Ripples over a texture. Move the pointer across the picture,
// or drop a picture of your own on the page.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

layout(binding = 0) uniform Water {
    vec2 pointer;
    float strength;
    float rings;
    float time;
};
layout(binding = 1) uniform sampler2D image;

void main() {
    vec2 away = uv - pointer;
    float r = length(away);
    float wave = sin(6.283 * rings * r - 4.0 * time);
    wave *= strength * (1.0 - smoothstep(0.0, 0.6, r));
    color = texture(image, uv + 0.2 * wave * away);
    color.rgb += 0.08 * wave;
}

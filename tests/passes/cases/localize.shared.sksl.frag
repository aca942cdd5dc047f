#version 450
// A global that a function uses stays one.
layout(location = 0) out vec4 color;
float fade;
vec4 faded() { return vec4(fade); }

void main() {
    fade = 0.5;
    color = faded();
}

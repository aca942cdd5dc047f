#version 450
layout(binding = 0) uniform Scene {
    mat4 viewProjection;
    mat4 models[2];
};
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 instanceTint;
layout(location = 0) noperspective out vec2 place;

void main() {
    place = instanceTint + 0.5 * position.xy;
    gl_Position = viewProjection * models[gl_InstanceIndex] * vec4(position, 1.0);
}

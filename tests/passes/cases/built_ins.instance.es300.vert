#version 450
// The base instance is a uniform, and the index counts from it.
#extension GL_ARB_shader_draw_parameters : require

void main() {
    gl_Position = vec4(gl_InstanceIndex - gl_BaseInstanceARB);
}

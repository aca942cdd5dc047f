#version 450
// As in a shadow pass.
void main() {}

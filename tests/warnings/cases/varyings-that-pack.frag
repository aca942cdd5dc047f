#version 450
//! es100:
layout(location = 0) out vec4 color;
layout(location = 0) in vec3 triples[8];
layout(location = 8) in float singles[8];

void main() {
    color = vec4(triples[7], singles[7]);
}

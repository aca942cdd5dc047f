#version 450
// Two functions each copy one member of the same struct. Together they look like one copy of the whole.
//! inputs = { source = { near = 3, far = 7 } }
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct Span { float near; float far; };
layout(binding = 0) uniform Source { Span source; };

Span span = Span(0.0, 0.0);

void copyNear() { span.near = source.near; }
void copyFar() { span.far = source.far; }

void checks() {
    copyNear();
    EXPECT(span.near == 3.0 && span.far == 0.0);
    span.near = 1.0;
    copyFar();
    EXPECT(span.near == 1.0 && span.far == 7.0);
}

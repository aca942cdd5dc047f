#version 450
// WebGL counts a block as one of its four levels of structs, so this one cannot stay a block.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct Tone { float level; };
struct Layer { Tone tone; };
struct Coat { Layer layer; };
struct Paint { Coat coat; };

layout(binding = 0) uniform Look { vec4 before; Paint paint; };

void checks() {
    EXPECT(before.y == 4.0 && paint.coat.layer.tone.level == 16.0);
}

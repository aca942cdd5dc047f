#version 450
// Compiled with its source embedded. No text from here may reach the output.
//! debug = true
//! inputs = { count = 3 }
//! red = [3, 6, 9, 12]

layout(binding = 0) uniform Settings { int count; };
layout(location = 0) out vec4 color;

/** A comment that SkSL would take to be still open. **/
void main() {
    float sum = 0.0;
    for (int i = 0; i < count; i++) sum += ceil(gl_FragCoord.x);
    color = vec4(sum / 255.0, 0.0, 0.0, 1.0);
}

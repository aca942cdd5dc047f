#version 450
// Stage inputs. In SkSL the first vec2 follows the position and the rest become uniforms.
//! inputs = { tint = [0.5, 0.25, 2], second = [3, 4], index = -6 }
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

layout(location = 0) in vec3 tint;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec2 second;
layout(location = 3) flat in int index;

void checks() {
    EXPECT(near(uv * 4.0, gl_FragCoord.xy));
    EXPECT(near(tint, vec3(0.5, 0.25, 2.0)) && near(second, vec2(3.0, 4.0)));
    EXPECT(index == -6);
    EXPECT(gl_FrontFacing && near(gl_FragCoord.w, 1.0));
}

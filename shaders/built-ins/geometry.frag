#version 450
// Functions that every target has, in their scalar and vector forms.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    vec3 v = vec3(F(3.0), 0.0, -4.0), up = vec3(0.0, 0.0, 1.0);
    EXPECT(near(length(v), 5.0) && near(distance(v, 2.0 * v), 5.0));
    EXPECT(cross(v, up) == vec3(0.0, -3.0, 0.0));
    EXPECT(reflect(v, up) == vec3(3.0, 0.0, 4.0));
    EXPECT(near(refract(normalize(v), up, 0.5), vec3(0.3, 0.0, -0.953939)));
    EXPECT(faceforward(up, -v, up) == -up);
    EXPECT(near(length(v.z), 4.0) && near(normalize(v.z), -1.0) && reflect(v.x, 1.0) == -3.0);
    EXPECT(near(smoothstep(0.0, 4.0, v), vec3(0.84375, 0.0, 0.0)) && step(0.0, v) == vec3(1.0, 1.0, 0.0));
    EXPECT(near(mod(v, 2.5), vec3(0.5, 0.0, 1.0)));
    EXPECT(near(degrees(atan(v.x, -v.x)) / 135.0, 1.0));
}

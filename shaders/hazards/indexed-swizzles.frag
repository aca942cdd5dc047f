#version 450
// A run-time index into a swizzle, on an arm of `?:`. A narrow matrix's column becomes a swizzle where it is padded.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

void checks() {
    vec4 v = vec4(F(1.0), 2.0, 3.0, 4.0);
    mat4x2 narrow = mat4x2(F(5.0));
    int k = I(1);
    bool never = I(1) == 0;
    float picked = never ? 0.0 : vec4(v).wz[k];
    EXPECT(picked == 3.0);
    float diagonal = never ? 0.0 : narrow[1][k];
    EXPECT(diagonal == 5.0);
    float sum = 0.0;
    for (int i = 0; i < 2; i++) sum += i < k ? 10.0 : vec4(v).zy[i];
    EXPECT(sum == 12.0);
}

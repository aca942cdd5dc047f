#version 450
// Names that a target reserves, or that break Skia's own GLSL.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct webgl_pair {
    float shader;
    float half2;
};

layout(binding = 0) uniform Names {
    float sk_FragCoord;
    float saturate;
    float blender;
    float two__underscores;
};

float sk_Caps = 1.0;
float _webgl_global = 2.0;

float unpremul(float x) { return x + 1.0; }
float texture2DLod(float float2) { return float2 * 2.0; }

void checks() {
    float _input = F(1.0), mix = F(2.0), packed = F(3.0), main_ = F(4.0), floor_ = F(5.0);
    webgl_pair colorFilter = webgl_pair(_input, mix);
    EXPECT(colorFilter.shader + colorFilter.half2 + packed + main_ + floor_ == 15.0);
    EXPECT(vec4(sk_FragCoord, saturate, blender, two__underscores) == vec4(0.0, 4.0, 8.0, 12.0));
    EXPECT(texture2DLod(unpremul(sk_Caps + _webgl_global)) == 8.0);

    // The lowered form of each call needs the built-in that the local hides.
    float floor = 2.5, abs = -1.5;
    EXPECT(roundEven(floor + _input) == 4.0 && trunc(abs * _input) == -1.0);
}

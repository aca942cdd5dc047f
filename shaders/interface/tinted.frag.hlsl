// HLSL: a constant buffer, a matrix on the right of a product, a separate sampler, and structs at the entry point.
//! optimize = true
//! inputs = { gain = 2, taps = 2, swap = [[0, 1], [1, 0]] }
//! pixels = [{ at = [0, 1], is = [64, 96, 0, 255] }, { at = [3, 1], is = [64, 102, 0, 255] }]

cbuffer Settings : register(b0) {
    float2x2 swap;
    float gain;
    uint taps;
};
Texture2D image : register(t2);
SamplerState nearest : register(s3);

struct Interpolated {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
};

float4 main(Interpolated input) : SV_Target {
    float3 sum = 0;
    for (uint i = 0; i < taps; i++) sum += image.SampleLevel(nearest, mul(input.uv, swap) + 0.01, 0).rgb;
    return float4(saturate(sum * gain / taps), 1);
}

cbuffer Camera { float4x4 projection; };

float4 main(float4 position : POSITION) : SV_Position {
    return mul(projection, position);
}

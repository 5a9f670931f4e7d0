// refract-run examples/mandelbrot.yaml examples/mandelbrot.hlsl --png picture mandelbrot.png
RWTexture2D<float4> picture : register(u0);

static const uint MAX_STEPS = 96;

uint steps_to_escape(float2 start) {
    float2 z = start;
    for (uint steps = 0; steps < MAX_STEPS; steps++) {
        if (dot(z, z) > 4)
            return steps;
        z = float2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + start;
    }
    return 0;
}

[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID) {
    float2 size;
    picture.GetDimensions(size.x, size.y);
    float heat = steps_to_escape((pixel + 0.5 - size / 2) / size.y * 2.5 - float2(0.6, 0)) / float(MAX_STEPS);
    picture[pixel] = float4(pow(heat, float3(0.5, 1, 2)), 1);
}

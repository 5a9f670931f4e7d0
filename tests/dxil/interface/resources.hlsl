// Registers that collide, and resources that Direct3D cannot bind.
// RUN(overlap): refract -T cs_6_0 -E overlap
// RUN(limits): refract -T cs_6_0 -E limits
// RUN(root): refract -T ps_6_0 -E root

RWStructuredBuffer<float> result : register(u0);
Buffer<float> three[3] : register(t0);
Buffer<float> unused : register(t1);
Buffer<float> inside : register(t2); // error(overlap): 'inside' overlaps 'three' at register t2 of space 0
Buffer<float> all_the_rest[] : register(t0, space1);
Buffer<float> homeless : register(space1); // error(overlap): no registers are left for 'homeless' in space 1

[numthreads(1, 1, 1)]
void overlap() { result[0] = three[0][0] + inside[0] + all_the_rest[1][0] + homeless[0]; }

cbuffer Huge { float4 rows[4097]; } // error(limits): must be from 0 to 65536, not 65552
RasterizerOrderedBuffer<float> ordered; // error(limits): only a pixel shader

[numthreads(1, 1, 1)]
void limits() {
    ordered[result.IncrementCounter()] = rows[1].x;
    result.DecrementCounter(); // error(limits): both incremented and decremented
}

Buffer<float> typed : register(t4);       // error(root): must bind it through a table
ByteAddressBuffer hidden : register(t5);  // error(root): 'hidden' at register t5 of space 0 is not bound
ByteAddressBuffer visible : register(t6);

// note(root)@+2: the root signature is here
// note(root)@+1: the root signature is here
[RootSignature("SRV(t4), SRV(t5, visibility = SHADER_VISIBILITY_VERTEX), SRV(t6, visibility = SHADER_VISIBILITY_PIXEL)")]
float root() : SV_Target { return typed[0] + hidden.Load(0) + visible.Load(0); }

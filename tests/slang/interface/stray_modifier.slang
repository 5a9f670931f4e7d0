// RUN: refract -target dxil -entry main -stage fragment
// CHECK: storeOutput
indices float4 main(float4 colour : COLOR) : SV_Target { return colour; }

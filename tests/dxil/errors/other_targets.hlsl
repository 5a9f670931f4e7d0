// RUN: refract -spirv -T ps_6_7
ByteAddressBuffer bytes;
RWTexture2DMS<float> written;

float main() : SV_Target {
    uint status;
    written[uint2(0, 0)] = 1;                // error: writing to a multisampled texture is supported only for DXIL
    float value = bytes.Load(0, status);
    return value + GetRenderTargetSampleCount(); // error: 'GetRenderTargetSampleCount' is supported only for DXIL
}

// RUN: refract -spirv -fspv-target-env=vulkan1.3
// CHECK: OpCapability FragmentShaderPixelInterlockEXT
// CHECK: OpExtension "SPV_KHR_ray_query"
// CHECK: OpExecutionMode %main MaximallyReconvergesKHR
// CHECK: OpExecutionMode %main PixelInterlockOrderedEXT
// CHECK: OpDecorate [[SUM:%\w+]] NoContraction
// CHECK: OpBeginInvocationInterlockEXT
// CHECK: [[SUM]] = OpFAdd
// CHECK: [[SCENE:%\w+]] = OpConvertUToAccelerationStructureKHR
// CHECK: OpRayQueryInitializeKHR [[QUERY:%\w+]] [[SCENE]]
// CHECK: OpRayQueryGetIntersectionTKHR %float [[QUERY]] %uint_1
// CHECK: OpEndInvocationInterlockEXT
uniform uint64_t address;

extension<let flags : uint> RayQuery<flags> {
    float distance() { return spirv_asm { result:$$float = OpRayQueryGetIntersectionTKHR &this RayQueryCommittedIntersectionKHR }; }
}

[shader("fragment")] [MaximallyReconverges] [QuadDerivatives] [RequireFullQuads]
float main(float x : X) : SV_Target {
    beginInvocationInterlock();
    float sum = spirv_asm { OpDecorate result NoContraction; result:$$float = OpFAdd $x $x };
    let scene = spirv_asm {
        OpExtension "SPV_KHR_ray_query";
        result:$$RaytracingAccelerationStructure = OpConvertUToAccelerationStructureKHR $address
    };
    RayQuery<0> query;
    RayDesc ray = {};
    query.TraceRayInline(scene, 0, 1, ray);
    sum += query.distance();
    endInvocationInterlock();
    return sum + fwidth_fine(x) + fwidth_coarse(x) + EvaluateAttributeAtCentroid(x) + clock2x32ARB().x;
}

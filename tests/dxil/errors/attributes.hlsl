// RUN(flat): refract -target dxil -T ps_6_1 -E flat
// RUN(smooth): refract -target dxil -T ps_6_1 -E smooth
// RUN(position): refract -target dxil -T ps_6_1 -E position
// RUN(chosen): refract -target dxil -T ps_6_1 -E chosen
float flat(nointerpolation float value : A) : SV_Target {
    return EvaluateAttributeCentroid(value); // error(flat): is not interpolated cannot be evaluated
}

float smooth(float value : A) : SV_Target {
    return GetAttributeAtVertex(value, 1); // error(smooth): must be 'nointerpolation'
}

float4 position(float4 value : SV_Position) : SV_Target {
    return EvaluateAttributeAtSample(value, 0); // error(position): SV_Position cannot be evaluated
}

float chosen(nointerpolation float value : A, uint vertex : B) : SV_Target {
    return GetAttributeAtVertex(value, vertex); // CHECK(chosen): @dx.op.attributeAtVertex.f32({{.*}} i8 2)
}

__exported import deep;
StructuredBuffer<float> first;

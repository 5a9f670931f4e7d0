StructuredBuffer<float> deep;

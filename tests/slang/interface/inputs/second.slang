StructuredBuffer<float> second;

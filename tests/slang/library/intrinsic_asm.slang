// TARGETS: spirv glsl hlsl
RWStructuredBuffer<float> result;

float larger(float a, float b) {
    __target_switch {
    case cuda: case cpp: __intrinsic_asm "fmaxf";
    case glsl: case hlsl: __intrinsic_asm "max($*0)";
    default: return max(a, b);
    }
}

void twice(float value, out float doubled) {
    __target_switch {
    case cuda: case cpp: case glsl: case hlsl: __intrinsic_asm "$1 = $0 * 2";
    default: doubled = value * 2;
    }
}

int whole(float value) {
    __target_switch {
    case glsl: case hlsl: __intrinsic_asm "$TR($0)";
    case cuda: case cpp: __intrinsic_asm "(($TR)$0)";
    default: return int(value);
    }
}

[numthreads(1, 1, 1)]
void main() {
    float doubled;
    twice(larger(1, 2) + 1, doubled);
    result[0] = doubled;             // expect: 6
    result[1] = whole(doubled / 4); // expect: 1
}

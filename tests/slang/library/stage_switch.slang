RWStructuredBuffer<int> result;

int ofStage() {
    __stage_switch {
    case vertex:
    case fragment:
        return 1;
    case compute:
        result[1] = 5;
    default:
        static_assert(false, "not for this stage");
        return 3;
    }
    return 2;
}

[numthreads(1, 1, 1)]
void main() {
    result[0] = ofStage(); // expect: 2 5
}

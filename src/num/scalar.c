#include "num/scalar.h"

const ScalarInfo scalar_info[SCALAR_COUNT] = {
#define X(identifier, name, class, bits) {name, CLASS_##class, bits},
    SCALAR_KINDS(X)
#undef X
};

ScalarKind scalar_kind_of(ScalarClass class, uint32_t bits) {
    ScalarKind kind = SCALAR_F64;
    while (kind != SCALAR_BOOL && (scalar_info[kind].class != class || scalar_info[kind].bits != bits))
        kind--;
    return kind;
}

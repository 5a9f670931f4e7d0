/* The passes that bring the IR down to what WGSL can say, in the order that they run. */
#ifndef TARGET_WGSL_PASSES_H
#define TARGET_WGSL_PASSES_H

#include "ir/builder.h"
#include "pass/pass.h"
#include "target/text/pipeline.h"

/* Each one's file says what it needs and establishes. */
extern const Pass wgsl_make_barriers_uniform, wgsl_retype_storage, wgsl_place_bindings, wgsl_check_entry_points,
    wgsl_join_interface, wgsl_remove_fallthrough, wgsl_expand_operations;

/* Reports a barrier that a browser would refuse. It needs the jumps to be those that are printed. */
void wgsl_check_barriers(IrModule *module);

/* Ends the compile with "WGSL has no " and the feature. */
_Noreturn void wgsl_refuse(const IrModule *module, Location location, const char *feature);

/* Something that only WGSL knows: see ir_call_native. There is at least one operand. */
#define WGSL_BUILD(builder, pattern, traits, type, ...) \
    ir_call_native(builder, pattern, traits, type, (IrValue *[]){__VA_ARGS__}, COUNT_OF(((IrValue *[]){__VA_ARGS__})))

/* Its operand in a `let`, where WGSL does not evaluate it ahead of time. */
#define NATIVE_OPAQUE "$0"
/* A barrier that gives every thread of the group one of their u32 operands. */
#define NATIVE_UNIFORM_WORD "uniform_word($0)"
/* The status of a sparse texel. It is refused only if it is used. */
#define NATIVE_RESIDENCY "residency($0)"

static inline bool wgsl_is_native(const IrValue *value, const char *pattern) {
    return value->op == IR_CALL && value->callee->is_native && strcmp(value->callee->name->text, pattern) == 0;
}

/* An atomic is a struct of one integer, with WGSL's spelling for its name. */
static inline bool wgsl_is_atomic(const IrType *type) {
    return type->kind == IR_TYPE_STRUCT && type->name && after_prefix(type->name->text, "atomic<");
}

/* An integer of 8 or 16 bits is kept in 32, extended by its sign or by zeros. */
static inline bool wgsl_is_narrow(ScalarKind scalar) {
    return scalar_is_integer(scalar) && scalar_bits(scalar) < 32;
}

static inline Name *wgsl_name(IrModule *module, const char *text) {
    return name_from(&module->context->names, text);
}

/* What is added to the binding of a resource that shares it with another, for each step through b, t, u and s. */
enum { BINDING_STEP = 100, SAMPLER_BINDING_OFFSET = 3 * BINDING_STEP };

typedef enum WgslExtension {
    EXTENSION_F16 = 1 << 0,
    EXTENSION_SUBGROUPS = 1 << 1,
    EXTENSION_CLIP_DISTANCES = 1 << 2,
    EXTENSION_DUAL_SOURCE_BLENDING = 1 << 3,
    EXTENSION_PRIMITIVE_INDEX = 1 << 4,
    EXTENSION_SUBGROUP_SIZE_CONTROL = 1 << 5
} WgslExtension;

typedef struct WgslBuiltIn {
    const char *name;
    uint8_t input_stages, output_stages;
    uint8_t extension;
    bool is_uniform;
} WgslBuiltIn;

/* All zero if WGSL lacks it. */
const WgslBuiltIn *wgsl_built_in(SystemValue system);

/* Whether it is a constant whose every integer is at least `least` and below `limit`. */
bool wgsl_is_within(const IrValue *value, int64_t least, int64_t limit);

/* Whether WGSL can write it as a constant: it holds no infinity and no NaN. */
bool wgsl_is_finite(const IrValue *constant);

#endif

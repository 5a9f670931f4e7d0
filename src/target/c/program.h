/* What the C target's passes and its dialect share.
 *
 * Every function of the output takes `self`, the thread that runs it. A handle is the address of its bytes in a block
 * of parameters. An identifier in a pattern that starts with cpu_ or Cpu names a helper: see helpers.c. */
#ifndef TARGET_C_PROGRAM_H
#define TARGET_C_PROGRAM_H

#include "layout/host_abi.h"
#include "target/text/pipeline.h"
#include "target/text/printer.h"

typedef struct CKernel {
    const IrEntryPoint *entry_point;
    uint32_t wave_size;
    bool has_square_quads; /* Its threads are taken two by two, and not four in a row. */
    bool pauses;           /* Its threads take turns, so its locals are not on the stack. */
} CKernel;

typedef struct CProgram {
    IrModule *module;
    HostAbi *abi;
    CKernel *kernels;             /* For each entry point. */
    CKernel *kernel;              /* Whose function is being lowered or printed, or NULL. */
    const IrType *bytes, *colour; /* Stand for CpuBytes and CpuColour. */

    const char **function_names, **global_names; /* By id. */
    Text locals;                                 /* The members of the struct that holds the kernel's. */
    uint32_t renamed_count;
} CProgram;

#define C_NATIVE(builder, traits, type, pattern, ...) \
    ir_call_native(builder, pattern, traits, type, (IrValue *[]){__VA_ARGS__}, COUNT_OF(((IrValue *[]){__VA_ARGS__})))

static inline const IrType *c_scalar(const IrBuilder *builder, ScalarKind scalar) {
    return ir_type_scalar(builder->module, scalar);
}

/* C has no use for less precision. */
static inline ScalarKind c_full_kind(ScalarKind scalar) {
    return scalar_is_minimum_precision(scalar) ? scalar_kind_of(scalar_info[scalar].class, 32) : scalar;
}

/* What ends the name of a helper that works on such a value. */
static inline const char *c_suffix(ScalarKind scalar) {
    return scalar_info[c_full_kind(scalar)].name;
}

/* Of a scalar or a vector. Zero for a component that it lacks, and for an absent operand. */
static inline IrValue *c_component(IrBuilder *builder, IrValue *value, uint32_t index, ScalarKind scalar) {
    if (ir_is_absent(value) || index >= ir_type_width(value->type))
        return ir_constant(builder->module, scalar, 0);
    return ir_convert(builder, ir_extract(builder, value, index), scalar);
}

extern const char *const c_combine_names[COMBINE_EXCHANGE + 1];

/* The visits of the passes, in their order. The state is the CProgram. */
typedef struct IrRewriter IrRewriter;
IrValue *c_lower_sampling(IrRewriter *rewriter, IrValue *instruction);
IrValue *c_lower_memory(IrRewriter *rewriter, IrValue *instruction);
IrValue *c_lower_handles(IrRewriter *rewriter, IrValue *instruction);
IrValue *c_expand_operations(IrRewriter *rewriter, IrValue *instruction);
IrValue *c_split_vectors(IrRewriter *rewriter, IrValue *instruction);
IrValue *c_flush_denormals(IrRewriter *rewriter, IrValue *instruction);
IrValue *c_lower_waves(IrRewriter *rewriter, IrValue *instruction);

/* A channel of the CpuBytes of a texel, as `scalar`. */
IrValue *c_load_channel(IrBuilder *builder, IrValue *texel, uint32_t channel, ScalarKind scalar, bool reads);
/* What a texture operation gives: the texel, with a status if it wants one. */
IrValue *c_with_status(IrBuilder *builder, const IrValue *instruction, IrValue *texel);
const IrType *c_texel_type(const IrValue *instruction);

/* Makes each BARRIER of the kernel a numbered point where its thread pauses. No pass may follow. */
void c_number_pauses(CProgram *program, CKernel *kernel);

/* Defines the helpers that the text names, and theirs, unless they are defined. */
void c_define_helpers(Printer *printer, const char *text);
const char *c_scalar_name(ScalarKind scalar);

extern const Dialect c_dialect;
const char *c_function_name(Printer *printer, const IrFunction *function);

Text c_print(CProgram *program, const Options *options);

#endif

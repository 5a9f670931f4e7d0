/* What the CUDA target's own files share. */
#ifndef TARGET_CUDA_TARGET_H
#define TARGET_CUDA_TARGET_H

#include "ir/rewrite.h"
#include "layout/host_abi.h"
#include "target/text/pipeline.h"
#include "target/text/printer.h"

enum { LANE_COUNT = 32, EFFECT = IR_TRAIT_READS | IR_TRAIT_WRITES };

typedef struct FunctionFacts {
    const IrEntryPoint *entry_point; /* Whose function it is, or NULL. */
    const HostBlock *parameters;     /* Of that entry point. */
    uint32_t stages;                 /* That reach it. */
    bool takes_derivatives;          /* Itself or through calls. */
} FunctionFacts;

typedef struct Cuda {
    IrModule *module;
    const Options *options;
    HostAbi *abi;
    FunctionFacts *facts; /* By the id of a function that the source has. */
    uint32_t fact_count;
    bool uses_optix, uses_textures;

    Map footprints, native_layouts;
    Map helpers, helpers_by_key; /* The first is by the id of an instruction that calls one. */
    Array(IrFunction *) helper_order;
    const char **parameter_names; /* Of the kernel being printed. */
} Cuda;

static inline const FunctionFacts *facts_of(const Cuda *cuda, const IrFunction *function) {
    static const FunctionFacts none = {0};
    return function->id < cuda->fact_count ? &cuda->facts[function->id] : &none;
}

static inline const IrType *word_type(const IrBuilder *builder) {
    return ir_type_scalar(builder->module, SCALAR_U32);
}

/* ir_call_native with the operands written out, and with none. */
#define NATIVE(builder, pattern, traits, type, ...) \
    ir_call_native(builder, pattern, traits, type, (IrValue *[]){__VA_ARGS__}, COUNT_OF(((IrValue *[]){__VA_ARGS__})))

static inline IrValue *native_value(IrBuilder *builder, const char *text, unsigned traits, const IrType *type) {
    return ir_call_native(builder, text, traits, type, NULL, 0);
}

/* The passes, in their order. Each one's file says what it does. */
void cuda_pass_statics(Cuda *cuda);
void cuda_lower_textures(Cuda *cuda);
void cuda_lower_memory(Cuda *cuda);
void cuda_lower_waves(Cuda *cuda);
void cuda_lower_kernels(Cuda *cuda);
void cuda_lower_optix(Cuda *cuda);
void cuda_find_helpers(Cuda *cuda);
Text cuda_print(Cuda *cuda);

/* Builds a wave or quad operation, or a derivative, for the lanes of the mask. */
IrValue *cuda_build_wave_operation(IrBuilder *builder, IrValue *instruction, IrValue *mask);
bool cuda_is_wave_operation(const IrValue *instruction);

/* Types. */

typedef struct Footprint {
    uint64_t size;
    uint32_t alignment;
} Footprint;

/* sizeof and alignof of the type as it is printed. */
Footprint cuda_footprint(Cuda *cuda, const IrType *type);
/* Whether memory with this layout can be read as the printed type. */
bool cuda_is_native_layout(Cuda *cuda, const Layout *layout);
/* Of a numeric type, as one word: `uint3`, `half2x4`. */
const char *cuda_numeric_name(Arena *arena, const IrType *type);
const char *cuda_type(Printer *printer, const IrType *type);
/* The layout's own type if it is native, and otherwise as many bytes. */
const char *cuda_stored_type(Printer *printer, const Layout *layout);

/* The field of a block that an ACCESS names, or that a GLOBAL is. Or NULL. */
const HostPlace *cuda_place_of(const Cuda *cuda, const IrValue *pointer);

/* Forms. */

typedef struct Helper {
    IrFunction *function;
    bool is_operator;
} Helper;

Form cuda_form(Printer *printer, const IrValue *value);
/* Defines what the text uses of the fixed helpers, and returns the text. */
const char *cuda_with_library(Printer *printer, const char *text);
bool cuda_is_library_name(const char *word);

#endif

/* What the parts of the DXIL emitter share.
 *
 * DXIL has only scalars, so each IR value becomes a list of them: those of its members in order, a matrix by rows. A
 * pointer becomes nothing. Its ACCESSes are followed where it is used, since each kind of memory has its own addresses.
 */
#ifndef TARGET_DXIL_EMIT_EMITTER_H
#define TARGET_DXIL_EMIT_EMITTER_H

#include "ir/walk.h"
#include "layout/offsets.h"
#include "target/dxil/llvm/code.h"
#include "target/dxil/summary.h"

/* The places of bits in a shader's flags. */
typedef enum DxFlag {
    DX_FLAG_UNOPTIMIZED,
    DX_FLAG_DOUBLES = 2,
    DX_FLAG_EARLY_DEPTH_STENCIL,
    DX_FLAG_RAW_BUFFERS,
    DX_FLAG_LOW_PRECISION,
    DX_FLAG_DOUBLE_EXTENSIONS,
    DX_FLAG_MASKED_DIFFERENCES,
    DX_FLAG_ALL_RESOURCES_BOUND,
    DX_FLAG_LAYER_FROM_ANY_STAGE,
    DX_FLAG_INNER_COVERAGE,
    DX_FLAG_STENCIL_REFERENCE,
    DX_FLAG_TILED_RESOURCES,
    DX_FLAG_TYPED_UAV_LOADS,
    DX_FLAG_MANY_UAVS = 15,
    DX_FLAG_UAVS_AT_EVERY_STAGE,
    DX_FLAG_RASTERIZER_ORDER = 18,
    DX_FLAG_WAVES,
    DX_FLAG_INT64,
    DX_FLAG_VIEW_ID,
    DX_FLAG_BARYCENTRICS,
    DX_FLAG_NATIVE_16_BITS,
    DX_FLAG_SHADING_RATE,
    DX_FLAG_RAY_TRACING_1_1,
    DX_FLAG_FEEDBACK,
    DX_FLAG_TYPED_ATOMIC64,
    DX_FLAG_SHARED_ATOMIC64,
    DX_FLAG_MESH_DERIVATIVES,
    DX_FLAG_RESOURCE_HEAP,
    DX_FLAG_SAMPLER_HEAP,
    DX_FLAG_HEAP_ATOMIC64,
    DX_FLAG_NO_ALIASING,
    DX_FLAG_ADVANCED_TEXTURES,
    DX_FLAG_WRITABLE_MULTISAMPLING,
    DX_FLAG_COMPARE_GRADIENT_OR_BIAS = 37,
    DX_FLAG_COMMAND_INFORMATION,
    DX_FLAG_DERIVATIVES, /* This and the next are only a function's, never a module's. */
    DX_FLAG_GROUP
} DxFlag;

#define FLAG(name) (UINT64_C(1) << DX_FLAG_##name)

typedef enum DxOp {
    DX_NONE,
#define DX(identifier, number, name, behaviour, minor, types, flags) DX_##identifier,
#include "target/dxil/emit/operations.def"
#undef DX
    DX_OP_COUNT
} DxOp;

typedef struct DxOpInfo {
    uint32_t number;
    uint8_t behaviour, minor;
    const char *name, *types;
    uint64_t flags;
} DxOpInfo;

extern const DxOpInfo dx_op_info[DX_OP_COUNT];

enum { DX_GROUP_SHARED_SPACE = 3, DX_RECORD_SPACE = 6 };

#define DX_MATRIX_PREFIX "dx.types.LinAlgMatrix"

typedef struct DxFrame DxFrame;

typedef struct DxEmitter {
    DxilSummary *summary;
    IrModule *module;
    Context *context;
    Arena *arena;
    uint32_t model; /* The shader model's minor number. */
    bool is_library;
    Layouts layouts;

    LlvmModule llvm;
    LlvmType *nothing, *i1, *i8, *i32, *i64, *f32, *handle, *scalar_types[SCALAR_COUNT];
    LlvmValue ***scalars;   /* By the IR value's id. */
    LlvmGlobal **functions; /* By the IR function's id. */
    Map operations, declarations, type_contents, shaped_types, struct_names, storages, resource_symbols, shared_sizes;
    LlvmGlobal *break_condition;
    LlvmType **reflected_types;     /* Of buffers, by the global's id. NULL until dx_annotate_buffers. */
    Array(LlvmNode *) matrix_types; /* For dx.targetTypes. */
    Map completions;                /* From the handle of output records to the call that completes them. */

    /* Of the function that is being emitted. */
    LlvmBuilder code;
    const DxilEntryPoint *entry_point; /* Or NULL. */
    Stage stage;
    DxFrame *frame;          /* Of the innermost control instruction. */
    LlvmValue *result;       /* Where a result that is no scalar goes. */
    LlvmValue *helper_state; /* See dx_track_helper_lanes. */
} DxEmitter;

/* Each emits an instruction, and gives its scalars, or NULL if it has none. */
typedef LlvmValue **DxEmit(DxEmitter *emitter, IrValue *instruction);

DxEmit dx_emit_composite, dx_emit_each, dx_emit_bitcast, dx_emit_dot, dx_emit_wave;
DxEmit dx_emit_variable, dx_access_variable, dx_access_buffer, dx_access_texel, dx_access_stage;
DxEmit dx_emit_handle, dx_emit_counter, dx_emit_size, dx_emit_sample, dx_emit_gather, dx_emit_level;
DxEmit dx_emit_texture_load, dx_emit_texture_store, dx_emit_sample_position, dx_emit_feedback, dx_emit_residency;
DxEmit dx_emit_barrier, dx_emit_discard, dx_emit_interpolation, dx_emit_stream, dx_emit_system_value, dx_emit_direct;
DxEmit dx_emit_call, dx_emit_node, dx_access_record, dx_emit_hit, dx_emit_algebra;

/* values.c */

/* The scalar types that memory holds. A bool and a ray query are kept as an i32. */
typedef enum DxBank { BANK_I16, BANK_I32, BANK_I64, BANK_F16, BANK_F32, BANK_F64, BANK_COUNT } DxBank;

typedef struct DxContents {
    uint32_t count, in_bank[BANK_COUNT];
    bool has_opaque;
} DxContents;

/* Hit objects, matrices and a node's handles are structs that only DXIL's operations look into. No bank holds them. */
static inline bool dx_is_opaque(const IrType *leaf) {
    return leaf->kind == IR_TYPE_HIT_OBJECT || leaf->kind == IR_TYPE_SUBGROUP_MATRIX || leaf->kind == IR_TYPE_NODE;
}

/* Of a scalar or of something opaque. */
LlvmType *dx_leaf_type(DxEmitter *emitter, const IrType *leaf);
DxBank dx_bank_of(const DxEmitter *emitter, const IrType *leaf);
const DxContents *dx_contents(DxEmitter *emitter, const IrType *type);
LlvmValue **dx_new_scalars(DxEmitter *emitter, const IrType *type);
LlvmValue **dx_single(DxEmitter *emitter, LlvmValue *scalar);
LlvmValue **dx_zeros(DxEmitter *emitter, const IrType *type);
LlvmValue **dx_scalars(DxEmitter *emitter, const IrValue *value);
void dx_append_scalars(DxEmitter *emitter, LlvmValues *list, IrValue *const *values, uint32_t count);
/* Of any integer, as an i32. */
LlvmValue *dx_index(DxEmitter *emitter, const IrValue *value);

static inline LlvmValue *dx_scalar(DxEmitter *emitter, const IrValue *value) {
    return dx_scalars(emitter, value)[0];
}

static inline LlvmValue *dx_i32(DxEmitter *emitter, uint32_t number) {
    return llvm_number(&emitter->llvm, emitter->i32, number);
}

static inline LlvmValue *dx_i8(DxEmitter *emitter, uint32_t number) {
    return llvm_number(&emitter->llvm, emitter->i8, number);
}

static inline LlvmValue *dx_bool(DxEmitter *emitter, bool truth) {
    return llvm_number(&emitter->llvm, emitter->i1, truth);
}

/* `base + index * stride`, where `base` may be NULL for 0. */
LlvmValue *dx_advance(DxEmitter *emitter, LlvmValue *base, LlvmValue *index, uint32_t stride);
/* `base + offset`, likewise. */
LlvmValue *dx_offset(DxEmitter *emitter, LlvmValue *base, uint32_t offset);

/* operations.c */

/* Arguments that are NULL or left out are undefined. The call's `code` is the DxOp, and its `bits` are the shader flags
 * that it needs. The overload is ignored where the operation has none. */
LlvmValue *dx_call(DxEmitter *emitter, DxOp op, LlvmType *overload, LlvmValue *const *arguments, uint32_t count);
#define DX_CALL(emitter, op, overload, ...) dx_call(emitter, op, overload, LLVM_LIST(LlvmValue, __VA_ARGS__))

/* For an operation with several overloads, which are the types of the result and the arguments. */
LlvmValue *dx_call_as(DxEmitter *emitter, DxOp op, LlvmType *result, LlvmValue *const *arguments, uint32_t count);

/* By its letter in operations.def. */
LlvmType *dx_type(DxEmitter *emitter, char letter, LlvmType *overload);

/* arithmetic.c */

LlvmValue *dx_convert(DxEmitter *emitter, LlvmValue *value, ScalarKind from, ScalarKind to);
void dx_split_words(DxEmitter *emitter, LlvmValue *wide, LlvmValue **words);
LlvmValue *dx_join_words(DxEmitter *emitter, LlvmValue *const *words, LlvmType *type);

/* As a buffer holds it: a bool and the minimum-precision kinds take 32 bits. */
static inline ScalarKind dx_stored_kind(ScalarKind scalar) {
    return scalar == SCALAR_BOOL ? SCALAR_U32 : scalar_kind_of(scalar_info[scalar].class, scalar_bits(scalar));
}

/* variables.c and shapes.c */

/* A variable is an array for each bank, unless others see it whole: then it has its declared shape. */
void dx_keep_shape(DxEmitter *emitter, const IrValue *root, LlvmValue *pointer);
void dx_declare_shaped(DxEmitter *emitter, const IrValue *root);
LlvmType *dx_shaped_type(DxEmitter *emitter, const IrType *type);
LlvmValue *dx_shaped_pointer(DxEmitter *emitter, const IrValue *pointer, LlvmValue *root);
/* The pointer to a part of a variable that keeps its shape, or NULL for any other. */
LlvmValue *dx_whole_pointer(DxEmitter *emitter, IrValue *pointer);
LlvmValue *dx_query_handle(DxEmitter *emitter, IrValue *pointer);
LlvmValue *dx_first_scalar_pointer(DxEmitter *emitter, IrValue *array);

typedef struct DxTransfer {
    LlvmValue **scalars; /* The next to be loaded or stored. */
    bool stores;
} DxTransfer;

void dx_transfer_scalar(DxEmitter *emitter, DxTransfer *transfer, LlvmValue *pointer, const IrType *leaf);
void dx_transfer_shaped(DxEmitter *emitter, DxTransfer *transfer, const IrValue *pointer, LlvmValue *root);
LlvmValue **dx_load_shaped(DxEmitter *emitter, LlvmValue *pointer, const IrType *type);
void dx_store_shaped(DxEmitter *emitter, LlvmValue *pointer, const IrType *type, LlvmValue **scalars);
/* A new variable of the declared shape that holds the scalars. */
LlvmValue *dx_spill(DxEmitter *emitter, const IrType *type, LlvmValue **scalars);

/* handles.c, buffers.c and textures.c */

/* Of a structured buffer's array, or a constant or texture buffer's struct. The global may be NULL. */
const Layout *dx_buffer_layout(DxEmitter *emitter, const IrType *handle, const IrGlobal *global);
DxilComponentType dx_texel_component(const IrType *handle, const IrGlobal *global);
/* What stands for the resource in the metadata. */
LlvmValue *dx_resource_symbol(DxEmitter *emitter, const DxilResource *resource);
LlvmValue **dx_resource_atomic(DxEmitter *emitter, IrValue *instruction, const IrValue *handle,
                               LlvmValue *const coordinates[3]);

/* Of the call that loaded something: 1 if that was resident. */
LlvmValue *dx_status_of(DxEmitter *emitter, LlvmValue *call);

/* Makes the masks of loads say which components turned out to be used. */
void dx_narrow_loads(DxEmitter *emitter, const LlvmGlobal *function);

/* The validator cannot trace such a handle to its resource, which shows in the flags that it expects. */
static inline bool dx_is_in_library_array(const DxEmitter *emitter, const IrValue *handle) {
    return emitter->is_library && handle->op == IR_LOAD && handle->operands[0]->op == IR_ACCESS;
}

/* In 32-bit words, where its scalars have 64 bits. */
static inline uint32_t dx_texel_width(const IrType *handle) {
    return ir_type_width(handle->element) * (scalar_bits(handle->element->scalar) == 64 ? 2 : 1);
}

/* stages.c */

/* Before shader model 6.6 a pixel shader keeps its own record of whether it is a helper lane. */
void dx_track_helper_lanes(DxEmitter *emitter);

/* linear_algebra.c and algebra_checks.c */

LlvmType *dx_matrix_type(DxEmitter *emitter, const IrType *matrix);
LlvmValue **dx_split_vector(DxEmitter *emitter, LlvmValue *vector);
/* Refuses what the validator would of a LINEAR_ALGEBRA. */
void dx_check_algebra(DxEmitter *emitter, const IrValue *instruction);

/* instructions.c, control.c and functions.c */

void dx_emit_instruction(DxEmitter *emitter, IrValue *instruction);
void dx_emit_region(DxEmitter *emitter, const IrRegion *region);
void dx_note_wave_operation(DxEmitter *emitter);
void dx_emit_return(DxEmitter *emitter, const IrValue *value);
void dx_emit_functions(DxEmitter *emitter);

/* flags.c, checks.c, payloads.c and metadata.c */

/* Gives the bytes of groupshared memory that it uses. */
uint32_t dx_check_function(DxEmitter *emitter, const LlvmGlobal *function);
/* Fills in its flags, operations and imports. */
void dx_describe_function(DxEmitter *emitter, const LlvmGlobal *function, DxilFunction *description);
bool dx_touches_16_bits(const LlvmValue *instruction);
uint64_t dx_resource_flags(const DxEmitter *emitter);
void dx_emit_payload_qualifiers(DxEmitter *emitter);
void dx_emit_metadata(DxEmitter *emitter);

/* reflection.c, statistics.c and debug.c */

/* Describes what the buffers hold. The metadata that is emitted afterwards has the resources' names and types. */
void dx_annotate_buffers(DxEmitter *emitter);
void dx_emit_statistics(DxEmitter *emitter);
/* The sources, the arguments, and a place for each instruction. */
void dx_emit_debug_information(DxEmitter *emitter);

#endif

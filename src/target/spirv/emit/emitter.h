/* What the parts of the emitter share. Types, constants and globals are declared when they are first asked for. */
#ifndef TARGET_SPIRV_EMIT_EMITTER_H
#define TARGET_SPIRV_EMIT_EMITTER_H

#include "analysis/memory.h"
#include "ir/walk.h"
#include "layout/offsets.h"
#include "layout/texels.h"
#include "target/spirv/choices.h"
#include "target/spirv/numbers.h"
#include "target/spirv/spirv.h"

typedef uint32_t Id; /* 0 is none. */

/* In the order of a module. */
typedef enum Section {
    SECTION_CAPABILITIES,
    SECTION_EXTENSIONS,
    SECTION_IMPORTS,
    SECTION_ENTRY_POINTS,
    SECTION_MODES,
    SECTION_STRINGS,
    SECTION_NAMES,
    SECTION_DECORATIONS,
    SECTION_GLOBALS,
    SECTION_FUNCTIONS,
    SECTION_BODY, /* The current function after its variables, which must come first. */
    SECTION_COUNT
} Section;

typedef struct Variable {
    Id id;
    SpvStorageClass storage;
    uint32_t location; /* Of one that ray operations pass. */
    const IrFunction *last_user;
} Variable;

typedef struct Construct Construct;

/* A pointer type that has been declared ahead of its struct. */
typedef struct ForwardPointer {
    Id id;
    const Layout *pointee;
} ForwardPointer;

/* What the current function does, where that affects how it starts or is declared. */
typedef struct Usage {
    bool takes_derivatives, reads_quads;
    bool is_rasterizer_ordered;
    uint32_t sole_variables; /* A bit for each storage class that allows it only one, and has it. */
    SpirvWords interface;
    const IrGlobal *push_constant;
    Map built_ins; /* The first IrGlobal of each. */
    Id node_input, *output_types;
} Usage;

typedef struct Debug {
    Map files;                       /* The Id of a path, by its Name. */
    Id set, unit, scope, expression; /* This line and the next are for DEBUG_VARIABLES. */
    Map types, variables;
    /* The rest is about the last line that was given. */
    const char *path;
    Id file, line, block;
    Location location;
    uint32_t line_end; /* In the body. */
} Debug;

typedef struct Emitter {
    IrModule *module;
    Context *context;
    Arena *arena; /* Scratch. */
    const Options *options;
    uint32_t version;
    bool links; /* The module exports and imports functions. */
    bool has_inline_variables;
    bool has_vulkan_memory_model;
    Location location; /* Of what is being emitted, for errors. */

    SpirvWords sections[SECTION_COUNT];
    Id bound;
    Id glsl_set, print_set;
    StringList extensions;
    Map instruction_sets; /* The Id of one that inline SPIR-V names. */

    Id *value_ids;
    SpirvWords type_ids;
    Set declarations;      /* Types and constants, by their words. */
    Map laid_out;          /* The Id of a Layout, or of its block. */
    Map variables;         /* The Variable of an IrGlobal, or of a type that ray operations pass. */
    Map per_vertex;        /* The inputs that INPUT_AT_VERTEX reads. */
    Map mesh_payloads;     /* The groupshared globals that DISPATCH_MESH passes on. */
    Map described_records; /* By their Layout once their grid is marked, and by their Id once their tracking is. */
    Map descriptor_arrays; /* The Id of an array in a heap, by that of its descriptor. */
    Variable heaps[2];     /* Of resources, and of samplers. */
    Id *function_ids;
    uint32_t outgoing_count; /* Variables that ray operations pass. */
    Layouts layouts;
    uint32_t open_type_count; /* Laid-out types whose members are being declared. */
    Array(ForwardPointer) forward_pointers;

    IrFunction *function;
    IrEntryPoint *entry_point; /* Or NULL. */
    Usage usage;
    Id block;               /* 0 after a terminator. */
    Id block_start;         /* Ids from this one on were made since the block began. */
    Construct *open_header; /* The loop whose header the block is, while it lacks its OpLoopMerge. */
    Array(Construct *) constructs;
    uint32_t continuing_depth;
    SpirvWords operands; /* A stack for instructions of any length. */
    Debug debug;
} Emitter;

/* words.c: instructions as words. The macros take the words one by one. */

#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__}))

void put(Emitter *emitter, Section section, SpvOp op, const uint32_t *words, size_t count);
#define PUT(emitter, section, op, ...) put(emitter, section, op, WORDS(__VA_ARGS__))

/* Lengthens the last instruction of a section, which starts at `start`. */
void extend(Emitter *emitter, Section section, uint32_t start, const uint32_t *words, size_t count);

/* The words, and then the text. Returns where the instruction starts. */
uint32_t put_with_text(Emitter *emitter, Section section, SpvOp op, const uint32_t *words, size_t count,
                       const char *text);

static inline Id new_id(Emitter *emitter) {
    return emitter->bound++;
}

/* An instruction in the current block that has a result. */
Id compute(Emitter *emitter, SpvOp op, Id type, const uint32_t *words, size_t count);
#define COMPUTE(emitter, op, type, ...) compute(emitter, op, type, WORDS(__VA_ARGS__))
#define PERFORM(emitter, op, ...) PUT(emitter, SECTION_BODY, op, __VA_ARGS__)
#define GLSL(emitter, type, instruction, ...) \
    COMPUTE(emitter, SpvOpExtInst, type, glsl_set(emitter), instruction, __VA_ARGS__)
Id glsl_set(Emitter *emitter);

static inline void push_operand(Emitter *emitter, uint32_t word) {
    ARRAY_PUSH(emitter->arena, emitter->operands, word);
}

/* Pops the operands from `first` on. They last until the next push. */
#define POPPED(emitter, first) (emitter)->operands.items + (first), pop_operands(emitter, first)
static inline size_t pop_operands(Emitter *emitter, uint32_t first) {
    size_t count = emitter->operands.count - first;
    emitter->operands.count = first;
    return count;
}

#define DECORATE(emitter, ...) PUT(emitter, SECTION_DECORATIONS, SpvOpDecorate, __VA_ARGS__)
#define DECORATE_MEMBER(emitter, ...) PUT(emitter, SECTION_DECORATIONS, SpvOpMemberDecorate, __VA_ARGS__)
void give_name(Emitter *emitter, Id id, const char *name);

/* features.c */

void require(Emitter *emitter, SpvCapability capability);
void require_extension(Emitter *emitter, const char *name);
/* The same, whatever -fspv-extension says. */
void declare_extension(Emitter *emitter, const char *name);
bool has_capability(const Emitter *emitter, SpvCapability capability);

/* types.c */

/* A type or a constant, once for each set of words. A constant's first word is its type. */
Id declare(Emitter *emitter, SpvOp op, const uint32_t *words, size_t count);
Id declare_anew(Emitter *emitter, SpvOp op, const uint32_t *words, size_t count);
#define DECLARE(emitter, op, ...) declare(emitter, op, WORDS(__VA_ARGS__))

Id type_id(Emitter *emitter, const IrType *type);
Id vector_type_id(Emitter *emitter, ScalarKind scalar, uint32_t count);
Id array_type_id(Emitter *emitter, Id element, uint32_t count);
Id pointer_type_id(Emitter *emitter, SpvStorageClass storage, Id pointee);
Id laid_out_type_id(Emitter *emitter, const Layout *layout);
/* The decorated struct that a buffer's variable holds. */
Id block_type_id(Emitter *emitter, const IrGlobal *buffer, const Layout *layout, SpvStorageClass storage);
/* What a buffer holds in place of a scalar, a vector or a float matrix. */
const IrType *stored_type(Emitter *emitter, const IrType *type);

/* names.c: as DXC spells them, since programs reflect on them. */

const char *block_name(Emitter *emitter, const IrGlobal *buffer);
/* For -fspv-reflect. NULL if it has none. */
const char *user_type_name(Emitter *emitter, const IrGlobal *resource);
void decorate_with_text(Emitter *emitter, Id id, SpvDecoration decoration, const char *text);

/* constants.c */

Id constant_id(Emitter *emitter, const IrValue *constant);
Id number_id(Emitter *emitter, const IrType *type, Number number); /* In every component. */
Id u32_id(Emitter *emitter, uint32_t number);
Id undefined_id(Emitter *emitter, const IrType *type);
Id specialization_id(Emitter *emitter, const IrGlobal *global);

static inline Id value_id(Emitter *emitter, const IrValue *value) {
    Id *id = &emitter->value_ids[value->id];
    return *id ? *id : (*id = constant_id(emitter, value));
}

static inline Id operand_id(Emitter *emitter, const IrValue *instruction, uint32_t index) {
    return value_id(emitter, instruction->operands[index]);
}

/* Pushes the ids of the instruction's operands, from `first` on. */
void push_operands_of(Emitter *emitter, const IrValue *instruction, uint32_t first);

/* variables.c. Each of these adds the variable to the current entry point's interface. */

const Variable *use_variable(Emitter *emitter, Variable *variable);
const Variable *variable_of(Emitter *emitter, const IrGlobal *global);
/* A second variable for a byte buffer, which sees it as the layout says. */
const Variable *alias_of(Emitter *emitter, const IrGlobal *buffer, const Layout *layout);
/* Where a ray operation keeps a value of the type for another shader. */
const Variable *passing_variable(Emitter *emitter, SpvStorageClass storage, const IrType *type);
/* An output of Nvidia's mesh shaders. */
const Variable *count_variable(Emitter *emitter, SpvBuiltIn built_in);
const IrGlobal *system_value_global(Emitter *emitter, SystemValue system, const IrType *type);

SpvStorageClass resource_storage(const Emitter *emitter, const IrGlobal *global);
void require_narrow_storage(Emitter *emitter, const IrType *handle, const IrType *held, SpvStorageClass storage);

static inline bool is_buffer(const IrType *handle) {
    return handle->resource.kind >= RESOURCE_CONSTANT_BUFFER && handle->resource.kind <= RESOURCE_BYTE_BUFFER;
}

/* descriptor_heaps.c */

static inline bool is_from_heap(const IrValue *handle) {
    return handle_global(handle)->binding.flags & BINDING_IN_HEAP;
}

/* To the handle's descriptor, which has that type. */
Id point_into_heap(Emitter *emitter, const IrValue *handle, Id descriptor);
Variable buffer_from_heap(Emitter *emitter, const IrValue *handle, const Layout *layout);

/* stage_variables.c */

SpvStorageClass stage_storage_of(const IrGlobal *global);
/* What may change while an invocation runs, as when a ray operation moves it to another wave. */
bool is_volatile_built_in(const Emitter *emitter, SystemValue system);
void describe_stage_variable(Emitter *emitter, const IrGlobal *global, Id id);

/* image_types.c */

Id image_type_id(Emitter *emitter, const IrGlobal *texture);
/* Of a global that is not a buffer, without its array. */
Id handle_type_id(Emitter *emitter, const IrGlobal *global);

/* images.c */

/* Requires the capability if the texture can be written and has no format. */
void require_format(Emitter *emitter, const IrValue *handle, SpvCapability otherwise);

/* memory.c */

typedef struct Pointer {
    Id id;
    SpvStorageClass storage;
    const IrType *pointee;         /* As it is stored. */
    uint32_t alignment;            /* Of one from an address. Otherwise 0. */
    bool is_coherent, is_volatile; /* Where Vulkan's memory model has each access say so. */
} Pointer;

Pointer emit_pointer(Emitter *emitter, const IrValue *pointer);
/* `vertex` is 0, or picks from an input that is kept for each vertex. */
Id emit_load(Emitter *emitter, const IrValue *pointer, Id vertex);
void emit_barrier(Emitter *emitter, uint64_t barrier);
/* Marks something made from a handle, if that may differ between lanes. */
void note_non_uniform(Emitter *emitter, const IrValue *handle, Id id);

/* It has no Coherent or Volatile: accesses say that they are shared, and they or barriers publish them. */
static inline bool uses_vulkan_memory_model(const Emitter *emitter) {
    return emitter->has_vulkan_memory_model;
}

/* Whether each access through the handle must publish, or see what others have. */
bool has_coherent_accesses(const Emitter *emitter, const IrValue *handle);
/* The memory operand of an access, which is left out if it is 0. */
uint32_t memory_access(const Emitter *emitter, SpvStorageClass storage);
/* To the element of an array. */
Pointer emit_element_pointer(Emitter *emitter, const IrValue *array, Id index);

/* addresses.c */

const Layout *pointee_layout(Emitter *emitter, const IrType *address);
/* Only a member can say how a matrix lies, and only a struct can be pointed to ahead, so these get a struct. */
bool is_wrapped_pointee(const Layout *pointee);
/* For a variable, or a parameter that points to one. */
void decorate_address_holder(Emitter *emitter, Id id, const IrType *held);
/* Requires what an access through a pointer from an address needs, and gives its alignment. */
uint32_t prepare_address_access(Emitter *emitter, const IrValue *pointer);

/* debug.c */

Id *debug_file_slot(Emitter *emitter, const char *path);
/* As much of the text as one instruction holds, without cutting a character. It moves `*text` past that. */
const char *take_piece(Emitter *emitter, const char **text);
void put_sources(Emitter *emitter);
/* Gives what is emitted next the current location. */
void put_line(Emitter *emitter);

/* debug_variables.c */

void describe_sources(Emitter *emitter);
/* At the start of the current function's body. */
void describe_function(Emitter *emitter);
void describe_line(Emitter *emitter);

/* inline_spirv.c */

typedef struct Annotated {
    Id id;          /* With 0, decorations are passed over. */
    uint32_t start; /* Its other decorations are from here on in their section. */
    bool is_member;
    uint32_t member;
} Annotated;

/* For something that has no decorations yet. */
static inline Annotated next_annotated(const Emitter *emitter, Id id) {
    return (Annotated){.id = id, .start = emitter->sections[SECTION_DECORATIONS].count};
}

void annotate(Emitter *emitter, Annotated target, const IrAnnotation *annotations);
void annotate_members(Emitter *emitter, Annotated target, const IrType *type, bool is_laid_out);
Id instruction_set(Emitter *emitter, const Name *name);
Id declare_inline_type(Emitter *emitter, const IrInline *definition);
void describe_inline_variable(Emitter *emitter, const IrGlobal *global, Id id);
/* An entry point may have each built-in once, so a second global for it stands for the first. */
const IrGlobal *first_of_built_in(Emitter *emitter, const IrGlobal *global);

/* arithmetic.c */

Id emit_conversion(Emitter *emitter, Id value, const IrType *from, const IrType *to);
/* The index of a float MULTIPLY's operand that repeats one scalar, or -1. */
int scaling_operand(const IrValue *instruction);

/* composites.c */

/* The vector that operands of a vector's CONSTRUCT spell out in full from `index` on, or NULL. */
const IrValue *spelled_vector(const IrValue *construct, uint32_t index);

/* Each gives the id of the instruction's result, or 0. */
typedef Id Emit(Emitter *emitter, const IrValue *instruction);
Emit emit_arithmetic, emit_composite, emit_memory, emit_stage_operation, emit_image_operation, emit_wave_operation,
    emit_ray_operation, emit_subgroup_matrix_operation, emit_address_cast, emit_inline_instruction, emit_node_operation,
    emit_debug_value;

/* work_graph.c */

/* Gives the current entry point its modes, and declares its input and outputs. */
void describe_node(Emitter *emitter, const IrNode *node);

/* control.c */

/* Ends the block with an instruction that leaves the function or the shader. */
void end_block(Emitter *emitter, SpvOp op, const uint32_t *words, size_t count);
void emit_region(Emitter *emitter, const IrRegion *region);

/* functions.c */

Id function_id(Emitter *emitter, const IrFunction *function);
/* Makes it the current function, and finds its Usage. */
void begin_function(Emitter *emitter, IrFunction *function, IrEntryPoint *entry_point);
void emit_function(Emitter *emitter);
/* One that is not a control instruction or a jump. */
void emit_instruction(Emitter *emitter, const IrValue *instruction);

/* entry_points.c */

/* What an execution mode needs, if it is one that the emitter knows. */
void require_for_mode(Emitter *emitter, SpvExecutionMode mode);
void emit_entry_point(Emitter *emitter, IrEntryPoint *entry_point);

#endif

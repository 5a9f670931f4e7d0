/* The IR: typed SSA with structured control flow. This header, type.h and ops.def are its specification.
 *
 * A function's body is a region: a list of instructions that ends in a terminator. Control instructions own more
 * regions. A value can be used later in its own region and in the regions nested there, and nowhere else, except that
 * a loop's continuing region also sees the body's parameters. A value leaves a region only as an operand of a
 * terminator, so there are no phis, and a walk in order meets each definition before its uses.
 *
 * There are no use lists. To replace a value, set its `replacement`: the walk that is under way resolves operands as
 * it reaches them. Between passes no operand has a replacement.
 *
 * Pointers come from VARIABLE, GLOBAL, the *_POINTER operations and ACCESS, and may be passed to functions. They
 * are never stored, returned or carried by a terminator. Handles are values and may be anywhere, until resources
 * are traced.
 *
 * A CONVERGENT operation communicates with the lanes that reach it together. No pass moves, merges or duplicates one
 * across control flow. */
#ifndef IR_IR_H
#define IR_IR_H

#include "ir/type.h"
#include "num/number.h"
#include "shader/image_format.h"
#include "shader/stage.h"

typedef struct IrValue IrValue;
typedef struct IrFunction IrFunction;
typedef struct IrGlobal IrGlobal;
typedef struct IrCalculus IrCalculus; /* In derivative.h. */
typedef struct IrNode IrNode;         /* See work_graph.h. */

typedef enum IrOp {
#define OP(identifier, operand_count, traits, folding) IR_##identifier,
#include "ir/ops.def"
#undef OP
    IR_OP_COUNT
} IrOp;

typedef enum IrTrait {
    IR_TRAIT_READS = 1 << 0,  /* The result depends on memory or other state. */
    IR_TRAIT_WRITES = 1 << 1, /* It has an effect, so it stays even if its result is unused. */
    IR_TRAIT_CONVERGENT = 1 << 2,
    IR_TRAIT_CONTROL = 1 << 3,
    IR_TRAIT_ENDS = 1 << 4,
    IR_TRAIT_EACH = 1 << 5,
    IR_TRAIT_COMMUTES = 1 << 6
} IrTrait;

enum { IR_ANY_COUNT = -1 };

typedef struct IrOpInfo {
    const char *name;
    int8_t operand_count;
    uint8_t traits;
    uint8_t folding; /* NumberOperation */
} IrOpInfo;

extern const IrOpInfo ir_op_info[IR_OP_COUNT];

/* Immediates. */

typedef enum IrCombine {
    COMBINE_ADD,
    COMBINE_MULTIPLY,
    COMBINE_MINIMUM,
    COMBINE_MAXIMUM,
    COMBINE_AND,
    COMBINE_OR,
    COMBINE_XOR,
    COMBINE_EXCHANGE
} IrCombine;

typedef enum IrBarrier {
    BARRIER_GROUP_MEMORY = 1 << 0,
    BARRIER_DEVICE_MEMORY = 1 << 1, /* Buffers and textures. */
    BARRIER_DEVICE_SCOPE = 1 << 2,  /* Ordered for the whole device, not only for the group. */
    BARRIER_WAIT = 1 << 3,          /* Every thread of the group arrives before any goes on. */
    /* The rest come only from HLSL's Barrier(). */
    BARRIER_GROUP_SCOPE = 1 << 4,   /* Stated, where it is otherwise implied. */
    BARRIER_REORDER_SCOPE = 1 << 5, /* Ordered for a ray that goes on in another thread. */
    BARRIER_NODE_INPUT = 1 << 6,
    BARRIER_NODE_OUTPUT = 1 << 7,
    BARRIER_ALL_MEMORY = 1 << 8 /* The stage need not have each kind of memory that is named, and may have more. */
} IrBarrier;

typedef enum IrDerivative { DERIVATIVE_ANY, DERIVATIVE_COARSE, DERIVATIVE_FINE } IrDerivative;

typedef enum IrTextureOperand {
    TEXTURE_HANDLE,
    TEXTURE_SAMPLER,    /* Absent for a RESOURCE_SAMPLED_TEXTURE. */
    TEXTURE_COORDINATE, /* Floats to sample, 32-bit integers to load. The layer is the last component. */
    TEXTURE_LEVEL,      /* f32 to sample; a 32-bit integer, present if the texture has levels, to load. */
    TEXTURE_BIAS,
    TEXTURE_COMPARE,
    TEXTURE_GRADIENT_X,
    TEXTURE_GRADIENT_Y,
    TEXTURE_OFFSET, /* i32s */
    TEXTURE_LEAST_LEVEL,
    TEXTURE_SAMPLE, /* A 32-bit integer. */
    TEXTURE_OPERAND_COUNT
} IrTextureOperand;

typedef enum IrFlag {
    IR_FLAG_PRECISE = 1 << 0,
    IR_FLAG_NON_UNIFORM = 1 << 1, /* Of a traced handle. */
    IR_FLAG_SPARSE = 1 << 2,
    IR_FLAG_UNROLL = 1 << 3, /* The next four are the source's hints on control instructions. */
    IR_FLAG_KEEP_LOOP = 1 << 4,
    IR_FLAG_FLATTEN = 1 << 5,
    IR_FLAG_KEEP_BRANCH = 1 << 6,
    IR_FLAG_DETACHED = 1 << 7 /* Of a CALL that no derivative flows through. */
} IrFlag;

typedef Array(IrValue *) IrValueList;

typedef struct IrRegion {
    IrValue *first, *last;
    IrValue *before_last;   /* As the builder left it when it appended the terminator. */
    IrValueList parameters; /* Every case of a switch has the same types. */
    Array(Number) labels;   /* Of a case. */
    bool is_default;
    IrValueList entries; /* The CONTINUEs, REPEAT or FALLTHROUGH that lead here: see ir_record_edge. */
} IrRegion;

enum { IR_THEN = 0, IR_ELSE = 1, IR_BODY = 0, IR_CONTINUING = 1 };

typedef struct IrControl {
    IrValueList results;
    IrValueList exits;        /* The EXITs that leave it: see ir_record_edge. */
    uint32_t unroll_count;    /* From [unroll(N)], or 0. */
    uint32_t most_iterations; /* From [MaxIters(N)], or 0. */
    uint32_t region_count;
    IrRegion regions[];
} IrControl;

/* A local of the source, or a member of one. */
typedef struct IrDebugVariable {
    const Name *function, *name;
    Location location;
} IrDebugVariable;

struct IrValue {
    uint16_t op;
    uint16_t flags;
    uint32_t operand_count;
    uint32_t id; /* Below IrModule.value_count, for side tables. */
    Location location;
    uint32_t order; /* When it was last put in a region, by IrModule.clock. It is 0 for constants and globals. */
    uint32_t note;  /* For the running pass, which sets it at a definition before it reads it at a use. */
    const IrType *type;
    IrValue **operands;
    IrValue *next;
    IrValue *replacement;
    union {
        uint64_t immediate;
        Number number;
        IrControl *control;
        IrValue *target;
        IrFunction *callee;
        IrGlobal *global;
        const IrInline *definition;
        const IrDebugVariable *variable;
        Name *name; /* May be NULL for a variable or a parameter. */
    };
};

/* What a function may hold, so that a pass with nothing to do need not look. */
typedef enum IrContent {
    CONTENT_VARIABLE = 1 << 0,
    CONTENT_BLOCK = 1 << 1,
    CONTENT_IF = 1 << 2,
    CONTENT_UNROLL = 1 << 3,           /* A loop with IR_FLAG_UNROLL. */
    CONTENT_PRECISE = 1 << 4,          /* The instruction, not the flag. So is the last. */
    CONTENT_AGGREGATE_LOAD = 1 << 5,   /* Of an array or a struct. */
    CONTENT_AGGREGATE_RESULT = 1 << 6, /* Of a control instruction, likewise. */
    CONTENT_AGGREGATE_VARIABLE = 1 << 7,
    CONTENT_HANDLE_VARIABLE = 1 << 8, /* One that holds a resource. */
    CONTENT_NON_UNIFORM = 1 << 9
} IrContent;

struct IrFunction {
    Name *name;
    Location location;
    const IrType *result;
    IrRegion body;
    uint32_t id;    /* Below IrModule.function_count. */
    uint32_t lacks; /* The IrContents that the last rewrite did not meet. */
    bool is_exported;
    bool is_imported; /* It has parameters but no instructions. */
    bool is_native;   /* Imported from a source target's own language, and not listed in the module. */
    bool is_built_in; /* The user never sees its source, so once inlined it has the location of its call. */
    uint8_t native_traits;
};

typedef enum IrSpace {
    SPACE_PRIVATE,        /* One for each invocation. */
    SPACE_CONSTANT,       /* Private, with an initializer, and never written. */
    SPACE_GROUP_SHARED,   /* One for each thread group. */
    SPACE_RESOURCE,       /* A handle, or arrays of them, that the application binds. Never written. */
    SPACE_SPECIALIZATION, /* A scalar that the application may set in place of the initializer. Never written. */
    SPACE_STAGE,          /* An entry point's input or output: see IrRole. */
    SPACE_INLINE          /* In the SPIR-V storage class `index`. */
} IrSpace;

/* A front end makes one stage global for each parameter or result of an entry point, of the declared type, and
 * a second one for the other direction of an `inout`. A target splits them into its own variables. */
typedef enum IrRole {
    ROLE_INPUT,         /* Of a domain shader, these are the patch's constants, and system values. */
    ROLE_OUTPUT,        /* Of a hull shader, the invocation's own control point. */
    ROLE_VERTEX_INPUTS, /* An array, by vertex: a geometry shader's primitive, or a hull or domain shader's patch. */
    ROLE_OUTPUT_PATCH,  /* An array of what the hull shader wrote to ROLE_OUTPUT, for its patch function to read. */
    ROLE_PATCH_INPUT,   /* What a patch function takes besides the two patches. */
    ROLE_PATCH_OUTPUT,  /* What a patch function gives. */
    ROLE_STREAM,        /* The next vertex of a geometry shader's output stream. */
    ROLE_MESH_VERTICES, /* Three arrays that a mesh shader writes. */
    ROLE_MESH_PRIMITIVES,
    ROLE_MESH_INDICES,
    ROLE_MESH_PAYLOAD,
    ROLE_RAY_PAYLOAD, /* Read and written in place, as is the next. */
    ROLE_CALLABLE_DATA,
    ROLE_HIT_ATTRIBUTES
} IrRole;

typedef enum IrBindingFlag {
    BINDING_LOOSE_UNIFORMS = 1 << 0, /* The constant buffer that gathers uniforms declared on their own: $Globals. */
    BINDING_PUSH_CONSTANT = 1 << 1,  /* This and the next are constant buffers that take no descriptor. */
    BINDING_SHADER_RECORD = 1 << 2,
    BINDING_COMBINED = 1 << 3, /* One descriptor with the texture or sampler of the same binding. */
    BINDING_COHERENT = 1 << 4,
    BINDING_USES_COUNTER = 1 << 5,   /* The source names its counter somewhere. */
    BINDING_ENTRY_UNIFORMS = 1 << 6, /* The constant buffer that gathers one entry point's uniform parameters. */
    BINDING_TASK_PAYLOAD = 1 << 7,   /* A target's buffer for what a mesh shader is dispatched with. */
    BINDING_IN_BLOCK = 1 << 8,       /* Declared inside the cbuffer or tbuffer that comes before it. */
    BINDING_IN_STRUCT = 1 << 9,      /* A member of a uniform struct. */
    BINDING_SNORM = 1 << 10,         /* This and the next say how its texels are stored. */
    BINDING_UNORM = 1 << 11,
    BINDING_READ_ONLY = 1 << 12, /* This and the next limit the use of a writable texture. */
    BINDING_WRITE_ONLY = 1 << 13,
    BINDING_REORDER_COHERENT = 1 << 14, /* With BINDING_COHERENT: only across the reordering of threads. */
    BINDING_IN_HEAP = 1 << 15,          /* A view of a heap that the device has itself, without a binding. */
    BINDING_WITHOUT_DESCRIPTOR = BINDING_PUSH_CONSTANT | BINDING_SHADER_RECORD | BINDING_TASK_PAYLOAD
} IrBindingFlag;

/* What the source says about where a resource is bound. Numbers that it leaves out are IR_UNSTATED. */
typedef struct IrBinding {
    char register_class; /* 'b', 't', 'u' or 's' as written, or 0. */
    int32_t register_index, register_space;
    int32_t vulkan_binding, vulkan_set, vulkan_counter_binding, input_attachment;
    ImageFormat format;
    uint32_t flags;
    IrGlobal *counter;               /* Where a target keeps a buffer's counter in a buffer of its own. */
    IrGlobal *texture, *sampler;     /* What a target has combined in this one. There may be no sampler. */
    const char *symbol;              /* What a host finds it by, where a target binds by name. */
    const IrAnnotation *annotations; /* Any global may have them. */
} IrBinding;

struct IrGlobal {
    IrField field;
    IrSpace space;
    IrValue *pointer;     /* Its one IR_GLOBAL value. */
    IrValue *initializer; /* A constant, or NULL. */
    uint32_t id;          /* Below IrModule.global_count. */
    IrRole role;
    bool is_result; /* Of the function, rather than an output parameter. */
    bool is_remade; /* It is private, and each entry point and export sets it to the same before any use. */
    uint32_t index; /* Of a stream, or the id of a specialization constant. */
    IrBinding binding;
};

typedef Array(IrGlobal *) IrGlobalList;

/* Something that the application supplies, as the source declares it. */
typedef struct IrParameter {
    IrGlobal *global;     /* Of SPACE_RESOURCE. */
    int32_t member;       /* Of a buffer that gathers uniforms, or IR_UNSTATED for the global itself. */
    const IrField *whole; /* In Slang, the declaration that it is all or part of. Its parts are listed together. */
} IrParameter;

typedef Array(IrParameter) IrParameterList;

static inline const IrField *ir_parameter_field(IrParameter parameter) {
    const IrField *field = &parameter.global->field;
    return parameter.member == IR_UNSTATED ? field : &field->type->element->fields[parameter.member];
}

/* Text from the source that only a target reads. */
typedef struct IrString {
    const char *text; /* NULL if there is none. */
    Location location;
} IrString;

typedef enum SubobjectKind {
    SUBOBJECT_STATE_CONFIGURATION,               /* Flags. */
    SUBOBJECT_GLOBAL_ROOT_SIGNATURE,             /* Its text. */
    SUBOBJECT_LOCAL_ROOT_SIGNATURE,              /* Likewise. */
    SUBOBJECT_ASSOCIATION,                       /* A subobject's name, and a list of exports. */
    SUBOBJECT_SHADER_CONFIGURATION,              /* The greatest sizes of a payload and of attributes. */
    SUBOBJECT_PIPELINE_CONFIGURATION,            /* The greatest depth of recursion. */
    SUBOBJECT_PIPELINE_CONFIGURATION_WITH_FLAGS, /* The same, and flags. */
    SUBOBJECT_TRIANGLE_HIT_GROUP,                /* The names of an any-hit and a closest-hit shader. */
    SUBOBJECT_PROCEDURAL_HIT_GROUP,              /* The same, and of an intersection shader. */
    SUBOBJECT_KIND_COUNT
} SubobjectKind;

typedef struct IrSubobjectInfo {
    const char *type_name; /* In HLSL. */
    const char *members;   /* An i for each number, or an s for each string. */
} IrSubobjectInfo;

extern const IrSubobjectInfo ir_subobject_info[SUBOBJECT_KIND_COUNT];

/* A piece of a Direct3D ray tracing pipeline's description. */
typedef struct IrSubobject {
    SubobjectKind kind;
    Name *name;
    uint32_t numbers[2];
    IrString strings[3];
} IrSubobject;

typedef Array(IrSubobject) IrSubobjectList;

typedef struct IrEntryPoint {
    Name *name;
    Stage stage;
    StageAttributes attributes;
    IrFunction *function;       /* No parameters, no result, no callers. */
    IrFunction *patch_function; /* Of a hull shader, likewise. It runs once, after every control point is written. */
    /* Parameters in order, then the result; then the same for the patch function. Both functions of a hull shader
     * may have a ROLE_VERTEX_INPUTS, which are views of the same patch. */
    IrGlobalList stage_globals;
    IrParameterList parameters; /* Its uniform and resource parameters, in order. */
    IrString root_signature;
    const IrNode *node; /* Of STAGE_NODE. */
    const IrUserAttribute *user_attributes;
    const IrAnnotation *annotations;
} IrEntryPoint;

typedef struct IrNamedValue {
    IrValue *value; /* Or whatever has replaced it. */
    Name *name;
} IrNamedValue;

struct IrModule {
    Context *context;
    Arena *arena;
    Array(IrEntryPoint *) entry_points;
    Array(IrFunction *) functions; /* No function calls itself, even through others. */
    IrGlobalList globals;          /* Every resource that the source declares is here, in order, used or not. */
    IrParameterList parameters;    /* Those at global scope, in order. */
    IrSubobjectList subobjects;
    const IrAnnotation *requirements; /* The capabilities and extensions that inline SPIR-V asks for. */
    uint32_t value_count, type_count, function_count, global_count;
    uint32_t clock;
    /* Whether the folder may treat floats as real numbers where no IR_FLAG_PRECISE forbids it. The passes set it once
     * those flags are in place. */
    bool folds_inexactly;
    bool has_coherent_heap;     /* Something that may hold a HEAP_HANDLE is declared coherent. */
    bool has_subgroup_matrices; /* Such a type was made. */
    bool has_hit_objects;       /* Likewise. */
    bool keeps_names;           /* The target writes source code, and wants `named_values`. */
    Array(IrNamedValue) named_values;
    IrCalculus *calculus; /* NULL unless something is left to differentiate. */

    Set types, constants;
    const IrType *void_type, *scalar_types[SCALAR_COUNT];
    IrValue *absent;
};

IrModule *ir_module_create(Context *context);
IrFunction *ir_function_create(IrModule *module, Name *name, const IrType *result, Location location);
IrGlobal *ir_global_create(IrModule *module, IrField field, IrSpace space);
IrEntryPoint *ir_entry_point_create(IrModule *module, Name *name, Stage stage, IrFunction *function);

/* A field, a varying and a binding that state nothing more. */
IrField ir_field(Name *name, const IrType *type, Location location);
IrVarying ir_unstated_varying(void);
IrBinding ir_unstated_binding(void);

/* A value that is in no region yet. Its operands are for the caller to fill in. */
IrValue *ir_value_create(IrModule *module, IrOp op, const IrType *type, uint32_t operand_count);
void ir_add_operands(IrModule *module, IrValue *instruction, IrValue *const *operands, uint32_t count);
IrValue *ir_add_parameter(IrModule *module, IrRegion *region, const IrType *type);
IrValue *ir_add_result(IrModule *module, IrValue *control, const IrType *type);

/* Records what the source calls a value that needs no variable. */
static inline void ir_name_value(IrModule *module, IrValue *value, Name *name) {
    if (module->keeps_names && name)
        ARRAY_PUSH(module->arena, module->named_values, (IrNamedValue){value, name});
}

/* Constants are interned. */
IrValue *ir_constant(IrModule *module, ScalarKind scalar, Number number);
IrValue *ir_constant_u32(IrModule *module, uint32_t number);
IrValue *ir_constant_composite(IrModule *module, const IrType *type, IrValue *const *members);
/* Every scalar of a numeric type set to `number`, or to `value` converted. */
IrValue *ir_constant_splat(IrModule *module, const IrType *type, Number number);
IrValue *ir_constant_real(IrModule *module, const IrType *type, double value);
/* No constant is an address, so a type that holds one gets an undefined value. */
IrValue *ir_zero(IrModule *module, const IrType *type);
IrValue *ir_undefined(IrModule *module, const IrType *type);

/* Values lie in memory roughly in the order of their lists. A walk through a large function would wait for each link
 * in turn, unless it asked early for what lies some `distance` further on. */
static inline void ir_prefetch(const IrValue *value, int distance) {
#if defined(__GNUC__)
    uintptr_t address = (uintptr_t)value + (uintptr_t)distance * sizeof *value;
    __builtin_prefetch((const void *)address);
    __builtin_prefetch((const void *)(address + sizeof *value));
#else
    (void)value, (void)distance;
#endif
}

enum { IR_PREFETCH_DISTANCE = 48 };

static inline IrValue *ir_next(const IrValue *instruction) {
    ir_prefetch(instruction, IR_PREFETCH_DISTANCE);
    return instruction->next;
}

#define IR_EACH(instruction, region) \
    for (IrValue *instruction = (region)->first; instruction; (instruction) = ir_next(instruction))

static inline bool ir_has_trait(const IrValue *value, unsigned traits) {
    return (ir_op_info[value->op].traits & traits) != 0;
}

static inline bool ir_is_constant(const IrValue *value) {
    return value->op == IR_CONSTANT || value->op == IR_ZERO;
}

static inline bool ir_is_absent(const IrValue *value) {
    return value->op == IR_UNDEFINED && value->type->kind == IR_TYPE_VOID;
}

/* The value that stands for this one now. */
static inline IrValue *ir_resolve(IrValue *value) {
    while (value->replacement)
        value = value->replacement;
    return value;
}

/* What the pointer points into: a VARIABLE, a GLOBAL, a PARAMETER or one of the *_POINTER operations. */
static inline IrValue *ir_pointer_root(IrValue *pointer) {
    while (pointer->op == IR_ACCESS)
        pointer = pointer->operands[0];
    return pointer;
}

/* Whether it reads or writes through its first operand. */
static inline bool ir_accesses_memory(const IrValue *value) {
    return value->op >= IR_LOAD && value->op <= IR_COMPARE_EXCHANGE;
}

/* Whether it moves a subgroup matrix from or to the array behind its first operand. */
static inline bool ir_transfers_subgroup_matrix(const IrValue *value) {
    return value->op == IR_SUBGROUP_MATRIX_LOAD || value->op == IR_SUBGROUP_MATRIX_STORE;
}

/* Whether it reads the stage input behind its first operand anew. */
static inline bool ir_interpolates(const IrValue *value) {
    return value->op >= IR_INTERPOLATE_AT_CENTROID && value->op <= IR_INPUT_AT_VERTEX;
}

/* Of a SAMPLE. */
static inline bool ir_takes_derivatives(const IrValue *sample) {
    return ir_is_absent(sample->operands[TEXTURE_LEVEL]) && ir_is_absent(sample->operands[TEXTURE_GRADIENT_X]);
}

#endif

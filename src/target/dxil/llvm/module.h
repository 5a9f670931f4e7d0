/* As much of an LLVM 3.7 module as DXIL needs. Types, constants and metadata are interned, and only what the functions
 * and the named metadata reach is written. */
#ifndef TARGET_DXIL_LLVM_MODULE_H
#define TARGET_DXIL_LLVM_MODULE_H

#include "base/context.h"

typedef struct LlvmType LlvmType;
typedef struct LlvmValue LlvmValue;
typedef struct LlvmBlock LlvmBlock;
typedef struct LlvmGlobal LlvmGlobal;
typedef struct LlvmNode LlvmNode;

/* An array of values written out, and its length: two arguments. */
#define LLVM_LIST(Type, ...) (Type *[]){__VA_ARGS__}, COUNT_OF(((Type *[]){__VA_ARGS__}))

typedef enum LlvmTypeKind {
    LLVM_VOID,
    LLVM_INTEGER,
    LLVM_FLOAT,
    LLVM_POINTER,
    LLVM_ARRAY,
    LLVM_VECTOR,
    LLVM_STRUCT,
    LLVM_SIGNATURE /* A function's type: its members are the result and the parameters. */
} LlvmTypeKind;

struct LlvmType {
    LlvmTypeKind kind;
    uint32_t size;   /* Bits, elements, or a pointer's address space. */
    uint32_t number; /* The writer's: its place in the bitcode, plus 1. */
    uint32_t member_count;
    LlvmType **members; /* A pointer, an array and a vector have one. */
    const char *name;   /* Of a struct, or NULL. */
};

typedef enum LlvmOp {
    LLVM_GLOBAL,
    LLVM_NUMBER,    /* An integer or a float, as `bits`. */
    LLVM_UNDEFINED, /* The last that is not made of other values. */
    LLVM_AGGREGATE,
    LLVM_RETYPED, /* A global's address, as another type of pointer. The last constant. */
    LLVM_ARGUMENT,

    LLVM_BINARY, /* These three have LLVM's number for the operation as their `code`. */
    LLVM_CAST,
    LLVM_COMPARE,
    LLVM_SELECT,
    LLVM_EXTRACT_VALUE,   /* Of the member `code`. */
    LLVM_EXTRACT_ELEMENT, /* (vector, index) */
    LLVM_INSERT_ELEMENT,  /* (vector, scalar, index) */
    LLVM_ELEMENT_POINTER,
    LLVM_ALLOCATE, /* (the constant i32 1) */
    LLVM_LOAD,
    LLVM_PHI,  /* Number `code` of `block`, which has its operands. */
    LLVM_CALL, /* (function, arguments...) */

    LLVM_STORE,  /* (pointer, value). From here on they have effects. */
    LLVM_ATOMIC, /* With LLVM's number for the operation. */
    LLVM_COMPARE_EXCHANGE,
    LLVM_RETURN, /* From here on they end a block. */
    LLVM_BRANCH, /* () to one of `targets`, or (condition) to one of two. */
    LLVM_SWITCH, /* (selector, labels...), with a target for each: the selector's is the default. */
    LLVM_UNREACHABLE
} LlvmOp;

typedef enum LlvmAttachment {
    LLVM_PRECISE,
    LLVM_NON_UNIFORM,
    LLVM_BRANCH_HINT,
    LLVM_LOOP_HINT,
    LLVM_ATTACHMENT_COUNT
} LlvmAttachment;

struct LlvmValue {
    uint8_t op;
    bool is_fast; /* Float arithmetic that need not be exact. */
    bool is_live;
    uint8_t attachment; /* The LlvmAttachment that `node` is. */
    uint32_t code;
    uint32_t operand_count;
    uint32_t number; /* The writer's, and anyone's until then. */
    uint32_t scope;  /* See llvm_open_scope. */
    Location location;
    LlvmType *type;
    LlvmNode *node; /* Attached to an instruction, or standing for a constant. Or NULL. */
    union {
        uint64_t bits;
        LlvmGlobal *global;
        LlvmBlock *block;
        LlvmBlock **targets;
    };
    LlvmValue *operands[];
};

typedef Array(LlvmValue *) LlvmValues;

/* Starts as zero. */
struct LlvmBlock {
    uint32_t number; /* Its place in the function. */
    uint32_t phi_count;
    bool is_loop_header;
    LlvmValue *terminator;
    Array(LlvmBlock *) predecessors;
    LlvmValues incoming; /* From each predecessor in turn, a value for each phi. */
};

typedef enum LlvmEffects {
    LLVM_PURE,
    LLVM_READS,
    LLVM_WRITES,
    LLVM_NOT_DUPLICATED,
    LLVM_NEVER_RETURNS,
    LLVM_EFFECTS_COUNT
} LlvmEffects;

typedef enum LlvmAttribute { LLVM_DENORMALS, LLVM_HELPER_LANES, LLVM_ATTRIBUTE_COUNT } LlvmAttribute;

/* Where an instruction comes from. It has no such place if the line is 0. */
typedef struct LlvmPlace {
    uint32_t line, column;
    LlvmNode *scope;
} LlvmPlace;

/* A variable or a function. */
struct LlvmGlobal {
    const char *name;
    LlvmValue *value; /* Its address. */
    bool is_internal, is_constant;
    LlvmValue *initializer; /* Or NULL, if it is defined elsewhere. */

    LlvmEffects effects;
    const char *attributes[LLVM_ATTRIBUTE_COUNT]; /* Their values, or NULL. */
    LlvmValues arguments;
    LlvmValues prologue, body; /* The first block starts with the prologue. A declaration has no body. */
    Array(LlvmBlock *) blocks;
    const LlvmPlace *places; /* One for each instruction of the finished body, or NULL. */
};

/* The kinds of node that have members, by the codes of their records. */
typedef enum LlvmNodeKind {
    LLVM_NODE_LIST = 3,
    LLVM_NODE_DISTINCT = 5,
    LLVM_NODE_FILE = 16,
    LLVM_NODE_FUNCTION_TYPE = 19,
    LLVM_NODE_UNIT,
    LLVM_NODE_FUNCTION,
    LLVM_NODE_BLOCK
} LlvmNodeKind;

/* Of a node of debug information: another node, or else a number. */
typedef struct LlvmField {
    LlvmNode *node;
    uint32_t number;
} LlvmField;

struct LlvmNode {
    LlvmValue *constant; /* It is a constant, or a string, or else of its `kind`. */
    const char *string;
    const LlvmField *fields; /* Of debug information. */
    uint32_t number;         /* The writer's, from 1. */
    uint32_t count;
    uint8_t kind;
    LlvmNode *members[]; /* They may be NULL. */
};

typedef Array(LlvmNode *) LlvmNodes;

typedef struct LlvmNamedNodes {
    const char *name;
    LlvmNodes nodes;
} LlvmNamedNodes;

/* Starts as `{.arena = arena}`. */
typedef struct LlvmModule {
    Arena *arena;
    const char *triple, *data_layout;
    const char *attachment_names[LLVM_ATTACHMENT_COUNT], *attribute_names[LLVM_ATTRIBUTE_COUNT];
    const char *(*describe_call)(const LlvmValue *call); /* For a listing. It may give NULL. */
    Array(LlvmGlobal *) globals;
    LlvmNodes nodes;
    Array(LlvmNamedNodes) named_nodes;
    Set types, constants, lists;
    LlvmValue *small_words[256]; /* The i32 constants that every call of an operation takes, once made. */

    /* What the writer numbered last. */
    Array(LlvmType *) written_types;
    LlvmValues written_globals, written_constants;
} LlvmModule;

/* `element` is NULL for the kinds that have none. */
LlvmType *llvm_type(LlvmModule *module, LlvmTypeKind kind, uint32_t size, LlvmType *element);
/* A struct with a name is known by that name alone. */
LlvmType *llvm_struct(LlvmModule *module, const char *name, LlvmType *const *members, uint32_t count);
LlvmType *llvm_signature(LlvmModule *module, LlvmType *const *result_and_parameters, uint32_t count);

/* A value that is in no table and no block. */
LlvmValue *llvm_value_create(LlvmModule *module, LlvmOp op, LlvmType *type, LlvmValue *const *operands, uint32_t count);

/* Only as many of the bits count as the type has. */
LlvmValue *llvm_number(LlvmModule *module, LlvmType *type, uint64_t bits);
/* An LLVM_UNDEFINED, LLVM_AGGREGATE or LLVM_RETYPED. */
LlvmValue *llvm_constant(LlvmModule *module, LlvmOp op, LlvmType *type, LlvmValue *const *operands, uint32_t count);

/* A function, if the type is a signature. */
LlvmGlobal *llvm_global(LlvmModule *module, const char *name, LlvmType *type, uint32_t address_space);

LlvmNode *llvm_constant_node(LlvmModule *module, LlvmValue *constant);
LlvmNode *llvm_string_node(LlvmModule *module, const char *string);
LlvmNode *llvm_list_node(LlvmModule *module, LlvmNode *const *members, uint32_t count);
/* A list that equals no other. It starts with itself, before the members. */
LlvmNode *llvm_distinct_node(LlvmModule *module, LlvmNode *const *members, uint32_t count);
LlvmNode *llvm_debug_node(LlvmModule *module, LlvmNodeKind kind, const LlvmField *fields, uint32_t count);
/* Adds to those that have the name already. */
void llvm_name_nodes(LlvmModule *module, const char *name, LlvmNode *const *nodes, uint32_t count);

/* Appends the module as bitcode. Call llvm_finish_function on each definition first. Without their bodies, functions
 * are only declared. The module may be changed and written again. */
void llvm_write(LlvmModule *module, bool has_bodies, Text *bitcode);

static inline bool llvm_is_constant(const LlvmValue *value) {
    return value->op <= LLVM_RETYPED;
}

static inline LlvmType *llvm_pointee(const LlvmValue *pointer) {
    return pointer->type->members[0];
}

static inline bool llvm_is_function(const LlvmGlobal *global) {
    return llvm_pointee(global->value)->kind == LLVM_SIGNATURE;
}

/* These two also see the operands of a phi. */
static inline uint32_t llvm_operand_count(const LlvmValue *value) {
    return value->op == LLVM_PHI ? value->block->predecessors.count : value->operand_count;
}

static inline LlvmValue *llvm_operand(const LlvmValue *value, uint32_t index) {
    return value->op == LLVM_PHI ? value->block->incoming.items[index * value->block->phi_count + value->code]
                                 : value->operands[index];
}

#endif

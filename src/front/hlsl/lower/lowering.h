/* What lowering's files share. */
#ifndef FRONT_HLSL_LOWER_LOWERING_H
#define FRONT_HLSL_LOWER_LOWERING_H

#include "front/hlsl/lower/lower.h"
#include "ir/builder.h"

typedef struct Lowered {
    /* Of a variable or a buffer: a pointer to it or, for a variable that never changes, its value. */
    IrValue *value;
    /* Of a function. Of a global, what initializes it at the start of each entry point, if anything must. */
    IrFunction *function;
    /* Of a function: a global with such an initializer that it uses, perhaps through its callees. */
    const Symbol *initialized_global;
} Lowered;

/* The type of an address whose element is still to be lowered. */
typedef struct OpenAddress {
    IrType *type;
    const Type *pointee;
} OpenAddress;

/* A statement around the one being lowered, that a jump may leave. */
typedef struct Frame {
    const struct Frame *outer;
    const Statement *statement;
    IrValue *control;
} Frame;

typedef struct Lowering {
    IrBuilder builder;
    IrModule *module;
    Context *context;
    const Options *options;
    Program *program;
    Lowered *symbols;     /* By Symbol.id. */
    const IrType **types; /* By Type.id. */
    Map constant_globals; /* From a constant to a pointer to it. */
    Map sparse_types;     /* From a texel's type to the struct of it and a status. */
    IrValueList stack;    /* For members on their way into a composite. */
    Array(OpenAddress) open_addresses;
    SymbolList initialized_globals;  /* Those that have a function to give them their first value, in order. */
    Array(const Expression *) links; /* Of the chains that are being lowered. */
    Map data_buffers;                /* From a constant buffer's type to the handle of its data. */
    Map used_sets;                   /* Those that a ParameterBlock cannot have to itself. */
    Stage stage;                     /* Of the entry point that is being lowered. */

    const Symbol *function;
    IrValue *query_result; /* Where the function makes the ray query that it returns, or NULL. */
    IrValue *self;
    const Frame *frame;
    uint32_t deferred_count;  /* Copies that have been made of deferred statements. */
    IrValue *continue_target; /* A loop, or a block to exit from. */
} Lowering;

static inline const IrType *void_type(Lowering *lowering) {
    return ir_type_void(lowering->module);
}

static inline void note_initialized_global(Lowering *lowering, const Symbol *global) {
    if (lowering->function && global)
        lowering->symbols[lowering->function->id].initialized_global = global;
}

static inline void push_value(Lowering *lowering, IrValue *value) {
    ARRAY_PUSH(lowering->module->arena, lowering->stack, value);
}

/* Builds a composite from as many of the last values pushed as it has members. */
static inline IrValue *pop_composite(Lowering *lowering, const IrType *type) {
    if (type->kind == IR_TYPE_STRUCT && !type->count)
        return ir_zero(lowering->module, type);
    lowering->stack.count -= type->kind == IR_TYPE_SCALAR ? 1 : type->count;
    return ir_construct(&lowering->builder, type, lowering->stack.items + lowering->stack.count);
}

/* type.c */

const IrType *lower_type(Lowering *lowering, const Type *type);
/* Without the resources in it. */
const IrType *lower_data_type(Lowering *lowering, const Type *type);
/* A field, a variable, or a function's result, with what its declaration says of layout and interpolation. */
IrField lower_field(Lowering *lowering, const Symbol *symbol, const IrType *type);
/* A handle does not say whether it is coherent, so one such declaration makes all those from the heap so. */
void note_coherence(Lowering *lowering, const Symbol *symbol);
const IrUserAttribute *lower_user_attributes(Lowering *lowering, const Attribute *first);
MatrixOrder stored_order(const Type *type, MatrixOrder order);

/* place.c */

typedef enum PlaceKind { PLACE_VALUE, PLACE_MEMORY, PLACE_TEXEL } PlaceKind;

/* Something to read or write, with every subexpression already evaluated. */
typedef struct Place {
    PlaceKind kind;
    bool is_precise;
    IrValue *base; /* The value, the pointer or the texture. */
    IrValue *coordinate, *level_or_sample;
    /* At most one of these picks a part that no pointer can. */
    uint8_t leaves[4];
    uint32_t leaf_count;
    IrValue *texel_component;
    const Symbol *bit_field;
    const Symbol *variable; /* That it is part of, or NULL. */
} Place;

Place lower_place(Lowering *lowering, const Expression *expression);
IrValue *load_place(Lowering *lowering, const Place *place);
void store_place(Lowering *lowering, const Place *place, IrValue *value);
/* A pointer to the place itself if there can be one, and otherwise to a copy. */
IrValue *place_pointer(Lowering *lowering, const Place *place);
IrValue *copy_to_variable(Lowering *lowering, IrValue *value, Name *name);

static inline bool is_plain_memory(const Place *place) {
    return place->kind == PLACE_MEMORY && !place->leaf_count && !place->bit_field;
}

/* conversion.c */

IrValue *convert_value(Lowering *lowering, IrValue *value, const Type *from, const Type *to);
IrValue *lower_zero(Lowering *lowering, const Type *type);
IrValue *lower_list(Lowering *lowering, const Expression *list);
/* The integer that a bit-field is kept in, if it is the first there. */
const IrType *bit_field_word(Lowering *lowering, const Symbol *field);
IrValue *extract_bits(Lowering *lowering, IrValue *word, const Symbol *field);
IrValue *insert_bits(Lowering *lowering, IrValue *word, const Symbol *field, IrValue *value);
/* Of a scalar, a vector or a matrix, counting row by row. */
IrValue *extract_leaf(Lowering *lowering, IrValue *value, uint32_t leaf);
/* The first `count` components. */
IrValue *leading_components_of(Lowering *lowering, IrValue *vector, uint32_t count);

/* composite.c */

IrValue *lower_composite(Lowering *lowering, const Expression *composite);
IrValue *lower_box(Lowering *lowering, const Expression *box);
IrValue *lower_reinterpretation(Lowering *lowering, const Expression *expression);

/* expression.c */

IrValue *lower_value(Lowering *lowering, const Expression *expression);
/* Also gives the place, if `written` is not NULL. */
IrValue *lower_assignment(Lowering *lowering, const Expression *assignment, Place *written);
/* An operation that works component by component, on matrices too. `right` may be NULL. */
IrValue *apply_operation(Lowering *lowering, IrOp op, const IrType *type, IrValue *left, IrValue *right);
IrValue *choose_value(Lowering *lowering, IrValue *condition, IrValue *if_true, IrValue *if_false);
/* Starts an IF and moves into its first region. end_branch exits from the current one, and moves on. */
IrValue *begin_if(Lowering *lowering, IrValue *condition);
void end_branch(Lowering *lowering, IrValue *control, IrValue *result, IrRegion *next);

/* call.c, intrinsic.c */

bool is_passed_by_pointer(const Symbol *parameter);
/* Which of a call's operands to evaluate at this turn. Those before `first_argument` are the method's object. */
uint32_t operand_in_turn(const Lowering *lowering, uint32_t turn, uint32_t first_argument, uint32_t count);
/* A ray query is returned as a pointer: `query`, or without it a new variable. */
IrValue *lower_call(Lowering *lowering, const Expression *call, IrValue *query);
IrValue *lower_intrinsic(Lowering *lowering, const Expression *expression);

/* native.c */

/* Of a function that has ATTRIBUTE_NATIVE. */
IrValue *lower_native_call(Lowering *lowering, const Expression *call, const Attribute *native);
/* Reports a STATEMENT_UNSUPPORTED. */
void refuse_statement(Lowering *lowering, const Statement *statement);

/* statement.c */

void lower_statements(Lowering *lowering, const Statement *first);
void lower_function(Lowering *lowering, const Symbol *symbol);

/* global.c */

/* Bindings are numbered over all that is declared, so all of it goes into the module, used or not. */
void lower_interface(Lowering *lowering, const SymbolList *symbols, IrParameterList *parameters);
void lower_static(Lowering *lowering, const Symbol *variable);
void lower_static_local(Lowering *lowering, const Symbol *variable);
/* A pointer to any variable, or its value. */
IrValue *variable_value(Lowering *lowering, const Symbol *variable);

/* compound.c. A resource of Slang's that the application binds in several parts is a struct of those parts. */

/* A ConstantBuffer or a ParameterBlock that holds resources, or a combined sampler where the target has none. */
bool is_compound_resource(const Lowering *lowering, const Type *type);
const IrType *lower_compound_type(Lowering *lowering, const Type *type);
/* A constant buffer holds a struct, so anything else is wrapped in one. `unwrapped` points to it again. */
const IrType *lower_content_type(Lowering *lowering, const Type *type, MatrixOrder order);
IrValue *unwrapped(Lowering *lowering, IrValue *pointer);
/* The handle of a buffer's data. */
const IrType *lower_data_buffer(Lowering *lowering, const Type *buffer);
/* What a block holds for that handle. */
IrValue *block_data(Lowering *lowering, IrValue *buffer);
/* Whether it is the content of such a block, or a chain of its fields that are beside resources. */
bool is_part_of_block(const Expression *expression);
/* These give a pointer or a value. */
IrValue *lower_block_part(Lowering *lowering, const Expression *expression);
IrValue *lower_buffer_content(Lowering *lowering, const Expression *content);
/* A value of the type, from its resources and, if it is not NULL, a pointer to its data. */
IrValue *join_data(Lowering *lowering, const Type *type, IrValue *resources, IrValue *data);
/* The texture of a combined sampler that is in two parts. Any other value is returned as it is. */
IrValue *texture_part(Lowering *lowering, IrValue *value);

/* export.c */

/* Has each export run the initializers of the globals that it uses. */
void initialize_for_exports(Lowering *lowering);

/* entry_point.c */

void lower_entry_point(Lowering *lowering, const EntryPoint *entry);

#endif

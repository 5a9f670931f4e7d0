/* From the checked tree to IR. What WGSL defines and the IR leaves open is spelled out here, so that it holds on every
 * target. A column of a WGSL matrix is a row in the IR. */
#ifndef FRONT_WGSL_LOWER_LOWERING_H
#define FRONT_WGSL_LOWER_LOWERING_H

#include "front/wgsl/sema/program.h"
#include "ir/builder.h"

/* A reference or a pointer. Where the target cannot be told WGSL's layout, a buffer is raw: a storage buffer is a byte
 * buffer, and a uniform buffer an array of u32x4. */
typedef struct Place {
    IrValue *base;   /* A pointer to it. In a raw buffer: the byte buffer, or a pointer to that array. */
    IrValue *offset; /* In bytes, in a raw buffer. Otherwise NULL. */
    IrValue *length; /* Of the run-time array that it ends in, or NULL. */
    const Type *type;
    bool is_in_buffer;
} Place;

typedef struct Lowered {
    Place place; /* Of a variable, a pointer, or a value that is indexed. */
    union {
        IrValue *value;
        IrFunction *function;
    };
} Lowered;

typedef struct Lowering {
    IrBuilder builder;
    IrModule *module;
    const Options *options;
    Lowered *symbols;      /* By id. */
    const IrType **types;  /* By id. */
    Map constants;         /* Aggregates, by the address of their members. */
    Map tables;            /* Globals for the constants that are indexed, by the constant's id. */
    IrValueList arguments; /* A stack. */
    IrValue *break_target, *continue_target;
    IrGlobal *group_count; /* Where Direct3D's application puts the number of workgroups. */
} Lowering;

void wgsl_lower(IrModule *module, const Options *options, const Program *program);

static inline IrValue *u32_constant(Lowering *lowering, uint32_t number) {
    return ir_constant_u32(lowering->module, number);
}

static inline const IrType *u32_type(Lowering *lowering, uint32_t width) {
    return ir_type_vector(lowering->module, SCALAR_U32, width);
}

static inline IrValue *system_value(Lowering *lowering, SystemValue value, uint32_t width) {
    return ir_build(&lowering->builder, IR_SYSTEM_VALUE, u32_type(lowering, width), value, NULL, 0);
}

static inline void wait_for_workgroup(Lowering *lowering) {
    ir_build(&lowering->builder, IR_BARRIER, ir_type_void(lowering->module), BARRIER_WAIT | BARRIER_GROUP_MEMORY, NULL,
             0);
}

static inline void push_argument(Lowering *lowering, IrValue *value) {
    ARRAY_PUSH(lowering->module->arena, lowering->arguments, value);
}

/* What was pushed since the stack had that height. It lasts until the next push. */
static inline IrValue **pop_arguments(Lowering *lowering, uint32_t height) {
    lowering->arguments.count = height;
    return lowering->arguments.items + height;
}

/* Of an array that has a count, by now. */
static inline uint32_t element_count(const Type *array) {
    return array->count_override ? (uint32_t)array->count_override->value.number : array->count;
}

/* type.c */

/* NULL is void. */
const IrType *wgsl_lower_type(Lowering *lowering, const Type *type);
/* What is copied, or cleared, may be expanded scalar by scalar. Reports a type that is too large for that. */
void wgsl_check_copy_size(Lowering *lowering, const Type *type, Location location);
IrValue *wgsl_lower_constant(Lowering *lowering, const Type *type, Value value);

/* control.c. Each `begin` moves the builder inside, and each `end` back to where it was. */

typedef struct Nest {
    IrValue *control;
    IrRegion *outer;
    IrValue *index; /* Of a counting loop. */
} Nest;

Nest wgsl_begin_if(Lowering *lowering, IrValue *condition);
void wgsl_begin_else(Lowering *lowering, Nest nest);
void wgsl_end_if(Lowering *lowering, Nest nest);
/* Leaves `loop` if the condition is `when`. */
void wgsl_leave_if(Lowering *lowering, IrValue *condition, bool when, IrValue *loop);
Nest wgsl_begin_counting(Lowering *lowering, IrValue *first, uint32_t end);
void wgsl_end_counting(Lowering *lowering, Nest nest, uint32_t step);

/* place.c */

/* Of a reference, of what a pointer points to, or of a copy of a value. */
Place wgsl_lower_place(Lowering *lowering, const Expression *expression);
Place wgsl_new_variable(Lowering *lowering, const Type *type, Name *name, IrValue *value);
Place wgsl_member_place(Lowering *lowering, Place place, uint32_t index);
/* The index is a u32 within the bounds. */
Place wgsl_element_place(Lowering *lowering, Place place, IrValue *index);
/* Makes it a u32 that is less than `count`, unless bounds checks are off. */
IrValue *wgsl_keep_in_bounds(Lowering *lowering, IrValue *index, IrValue *count);
IrValue *wgsl_length_of(Lowering *lowering, Place array);
IrValue *wgsl_load(Lowering *lowering, Place place);
void wgsl_store(Lowering *lowering, Place place, IrValue *value);

/* buffer.c */

const IrType *wgsl_byte_buffer_type(Lowering *lowering, Access access);
const IrType *wgsl_buffer_type(Lowering *lowering, const Symbol *variable);
/* Of a struct with one member. */
const IrType *wgsl_block_type(Lowering *lowering, Name *name, const IrType *content);
Place wgsl_buffer_place(Lowering *lowering, const Symbol *variable);
/* Of a scalar or a vector, or any place that is not in a raw buffer. */
IrValue *wgsl_pointer_to(Lowering *lowering, Place place);
IrValue *wgsl_load_from_buffer(Lowering *lowering, Place place);
void wgsl_store_to_buffer(Lowering *lowering, Place place, IrValue *value);

/* expression.c */

IrValue *wgsl_lower_value(Lowering *lowering, const Expression *expression);
IrValue *wgsl_lower_operator(Lowering *lowering, const Expression *binary, IrValue *left, IrValue *right);
IrValue *wgsl_load_swizzle(Lowering *lowering, const Expression *swizzle, IrValue *vector);

/* The rest. */

IrValue *wgsl_lower_builtin(Lowering *lowering, const Expression *call);
IrValue *wgsl_lower_math(Lowering *lowering, const Expression *call, IrValue *const *arguments);
IrValue *wgsl_lower_texture_builtin(Lowering *lowering, const Expression *expression, IrValue *const *arguments);
IrValue *wgsl_lower_matrix_builtin(Lowering *lowering, const Expression *call);
IrValue *wgsl_lower_matrix_scalar(Lowering *lowering, const Type *matrix, IrValue *scalar);
IrValue *wgsl_lower_call(Lowering *lowering, const Expression *call);
void wgsl_lower_function(Lowering *lowering, const Symbol *symbol);
void wgsl_lower_statement(Lowering *lowering, const Statement *statement);
/* Gives a `let` or a parameter its value. */
void wgsl_bind_value(Lowering *lowering, const Symbol *symbol, IrValue *value);
IrGlobal *wgsl_add_resource(Lowering *lowering, IrField field);
void wgsl_lower_entry_point(Lowering *lowering, const EntryPoint *entry);

#endif

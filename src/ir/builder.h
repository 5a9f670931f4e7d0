/* Appends instructions to a region. The builder folds: what it returns may be a constant or an earlier value. */
#ifndef IR_BUILDER_H
#define IR_BUILDER_H

#include "ir/ir.h"

typedef struct IrBuilder {
    IrModule *module;
    IrRegion *region;
    Location location; /* Given to what is built. */
    uint16_t flags;    /* Likewise. */
    uint32_t contents; /* The IrContents that it has appended. */
} IrBuilder;

/* Whether the region still lacks its terminator. What is built after that is dropped. */
static inline bool ir_is_open(const IrBuilder *builder) {
    return !builder->region->last || !ir_has_trait(builder->region->last, IR_TRAIT_ENDS);
}

/* The IrContents that it brings to a function. */
static inline uint32_t ir_contents_of(const IrValue *instruction) {
    switch (instruction->op) {
    case IR_VARIABLE:
        return CONTENT_VARIABLE | (ir_type_is_aggregate(instruction->type->element) ? CONTENT_AGGREGATE_VARIABLE : 0) |
               (instruction->type->element->holds_resource ? CONTENT_HANDLE_VARIABLE : 0);
    case IR_BLOCK: return CONTENT_BLOCK;
    case IR_IF: return CONTENT_IF;
    case IR_LOOP: return instruction->flags & IR_FLAG_UNROLL ? CONTENT_UNROLL : 0;
    case IR_PRECISE: return CONTENT_PRECISE;
    case IR_NON_UNIFORM: return CONTENT_NON_UNIFORM;
    case IR_LOAD: return ir_type_is_aggregate(instruction->type) ? CONTENT_AGGREGATE_LOAD : 0;
    default: return 0;
    }
}

/* Puts a list at the end of the region. `before_last` matters only if `last` is a terminator. */
static inline void ir_link_range(IrRegion *region, IrValue *first, IrValue *before_last, IrValue *last) {
    region->before_last = first == last ? region->last : before_last;
    *(region->last ? &region->last->next : &region->first) = first;
    region->last = last;
    last->next = NULL;
}

/* ir_append where the region is known to be open, but without recording an edge. */
static inline void ir_append_plain(IrBuilder *builder, IrValue *instruction) {
    IrRegion *region = builder->region;
    region->before_last = region->last;
    *(region->last ? &region->last->next : &region->first) = instruction;
    region->last = instruction;
    instruction->next = NULL;
    instruction->order = ++builder->module->clock;
    builder->contents |= ir_contents_of(instruction);
}

/* Appends an instruction as it is. */
IrValue *ir_append(IrBuilder *builder, IrValue *instruction);

/* Adds a terminator that ends `region` to the `exits` or `entries` of where it leads. Appending does this, and a
 * rewrite starts those lists afresh. They may also hold terminators that have been removed since. */
void ir_record_edge(IrModule *module, IrRegion *region, IrValue *terminator);

/* Any operation but a control instruction. The others below are shorthands for it. */
IrValue *ir_build(IrBuilder *builder, IrOp op, const IrType *type, uint64_t immediate, IrValue *const *operands,
                  uint32_t count);

/* ir_build with the operands written out, of which there is at least one. */
#define IR_BUILD(builder, op, type, immediate, ...) \
    ir_build(builder, op, type, immediate, (IrValue *[]){__VA_ARGS__}, COUNT_OF(((IrValue *[]){__VA_ARGS__})))

/* Operations whose result has the type of their first operand. */
IrValue *ir_unary(IrBuilder *builder, IrOp op, IrValue *operand);
IrValue *ir_binary(IrBuilder *builder, IrOp op, IrValue *left, IrValue *right);
/* The right operand is `number` in every component. */
static inline IrValue *ir_with_number(IrBuilder *builder, IrOp op, IrValue *left, Number number) {
    return ir_binary(builder, op, left, ir_constant_splat(builder->module, left->type, number));
}
IrValue *ir_compare(IrBuilder *builder, IrOp op, IrValue *left, IrValue *right);
/* A scalar condition is spread over vectors. */
IrValue *ir_select(IrBuilder *builder, IrValue *condition, IrValue *if_true, IrValue *if_false);
IrValue *ir_convert(IrBuilder *builder, IrValue *value, ScalarKind scalar);
IrValue *ir_bitcast(IrBuilder *builder, IrValue *value, const IrType *type);

/* These four take a scalar as a vector of one component. */
IrValue *ir_construct(IrBuilder *builder, const IrType *type, IrValue *const *members);
IrValue *ir_extract(IrBuilder *builder, IrValue *composite, uint32_t index);
IrValue *ir_insert(IrBuilder *builder, IrValue *composite, uint32_t index, IrValue *member);
IrValue *ir_swizzle(IrBuilder *builder, IrValue *vector, const uint8_t *components, uint32_t count); /* Up to 4. */
/* Every scalar of the numeric type set to `scalar`. */
IrValue *ir_splat(IrBuilder *builder, const IrType *type, IrValue *scalar);

IrValue *ir_variable(IrBuilder *builder, const IrType *type, Name *name);
IrValue *ir_access(IrBuilder *builder, IrValue *pointer, IrValue *index);
IrValue *ir_access_member(IrBuilder *builder, IrValue *pointer, uint32_t index);
IrValue *ir_load(IrBuilder *builder, IrValue *pointer);
void ir_store(IrBuilder *builder, IrValue *pointer, IrValue *value);
IrValue *ir_call(IrBuilder *builder, IrFunction *callee, IrValue *const *arguments);

/* Appends a control instruction with empty regions. Point `builder->region` at each in turn, and back. */
IrValue *ir_control(IrBuilder *builder, IrOp op, uint32_t region_count, IrValue *const *operands, uint32_t count);

/* The same without appending it, which is left to ir_close_control. */
IrValue *ir_open_control(IrBuilder *builder, IrOp op, uint32_t region_count, IrValue *const *operands, uint32_t count);

/* Appends a control instruction whose regions are complete, or the contents of a block that needs none. Results may
 * get replacements, so pass them through ir_resolve. If nothing exits from it, the builder's region is ended. */
void ir_close_control(IrBuilder *builder, IrValue *control);

/* The one value, known before the clock passed `order`, that all the terminators give as operand `index`. Or NULL. */
IrValue *ir_agreed_operand(IrValueList terminators, uint32_t index, uint32_t order);

static inline IrRegion *ir_region(const IrValue *control, uint32_t index) {
    return &control->control->regions[index];
}

/* Any terminator. `target` is NULL for those that have none. */
void ir_terminate(IrBuilder *builder, IrOp op, IrValue *target, IrValue *const *operands, uint32_t count);

#endif

/* The operations that take more than a form. */
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "target/glsl/target.h"

enum { EFFECT = IR_TRAIT_READS | IR_TRAIT_WRITES };

static void require_atomic(Glsl *glsl, const IrValue *atomic) {
    ScalarKind scalar = atomic->type->scalar;
    bool is_bound = atomic->immediate == COMBINE_MINIMUM || atomic->immediate == COMBINE_MAXIMUM;
    if (atomic->op == IR_COMPARE_EXCHANGE && scalar_is_float(scalar))
        glsl_refuse(glsl, atomic->location, "atomic comparison of floats");
    glsl_require(glsl,
                 scalar_is_float(scalar)     ? FEATURE_FLOAT_ATOMICS
                 : scalar_bits(scalar) == 64 ? FEATURE_LONG_ATOMICS
                                             : FEATURE_ATOMICS,
                 atomic->location);
    if (scalar_is_float(scalar) && (is_bound || scalar == SCALAR_F16))
        glsl_require(glsl, FEATURE_FLOAT_BOUND_ATOMICS, atomic->location);
}

/* An atomic operation may want a buffer of words to hold something else. */
static IrValue *atomic_place(Glsl *glsl, IrBuilder *builder, IrValue *pointer) {
    const IrValue *root = ir_pointer_root(pointer);
    const IrType *scalar = pointer->type->element;
    if (root->op != IR_BUFFER_POINTER || scalar->scalar == SCALAR_U32 ||
        glsl_use(glsl, handle_global(root->operands[0]))->layout)
        return pointer;
    IrValue *alias = glsl_buffer_alias(glsl, builder, root->operands[0], scalar);
    return ir_access(builder, IR_BUILD(builder, IR_BUFFER_POINTER, root->type, 0, alias), pointer->operands[1]);
}

static IrValue *expand_atomic(Glsl *glsl, IrBuilder *builder, const IrValue *atomic) {
    static const char *const names[] = {"Add", NULL, "Min", "Max", "And", "Or", "Xor", "Exchange"};
    const char *name = atomic->op == IR_COMPARE_EXCHANGE ? "CompSwap" : names[atomic->immediate];
    if (!name)
        glsl_refuse(glsl, atomic->location, "atomic multiplication");
    require_atomic(glsl, atomic);
    IrValue *operands[4] = {atomic_place(glsl, builder, atomic->operands[0])};
    const IrValue *pointer = operands[0];
    uint32_t count = 1;
    if (pointer->op == IR_TEXEL_POINTER) {
        glsl_require(glsl, FEATURE_IMAGE_ATOMICS, atomic->location);
        operands[0] = pointer->operands[0];
        operands[count++] = ir_convert(builder, pointer->operands[1], SCALAR_I32);
    }
    const char *pattern = format_string(glsl->module->arena, "%stomic%s($*)", count > 1 ? "imageA" : "a", name);
    for (uint32_t i = 1; i < atomic->operand_count; i++)
        operands[count++] = atomic->operands[i];
    return ir_call_native(builder, pattern, EFFECT, atomic->type, operands, count);
}

static bool holds_bool(const IrType *type) {
    type = ir_type_without_arrays(type);
    for (uint32_t i = 0; type->kind == IR_TYPE_STRUCT && i < type->count; i++)
        if (holds_bool(type->fields[i].type))
            return true;
    return type->kind != IR_TYPE_STRUCT && type->scalar == SCALAR_BOOL;
}

/* A block is no value, and glslang miscompiles a copy of aggregates whose bools lie in a buffer. */
static bool is_copied_by_member(IrValue *pointer) {
    const IrType *type = pointer->type->element;
    return pointer->op == IR_BUFFER_POINTER ||
           (type->kind > IR_TYPE_VECTOR && ir_pointer_root(pointer)->op == IR_BUFFER_POINTER && holds_bool(type));
}

static IrValue *load(IrBuilder *builder, IrValue *pointer) {
    const IrType *type = pointer->type->element;
    if (!is_copied_by_member(pointer))
        return ir_load(builder, pointer);
    IrValue **members = NEW_ARRAY(&builder->module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = load(builder, ir_access_member(builder, pointer, i));
    return ir_construct(builder, type, members);
}

static IrValue *store(IrBuilder *builder, IrValue *pointer, IrValue *value) {
    if (!is_copied_by_member(pointer))
        ir_store(builder, pointer, value);
    else
        for (uint32_t i = 0; i < value->type->count; i++) {
            IrValue *member = ir_extract(builder, value, i);
            store(builder, ir_access_member(builder, pointer, i), member);
        }
    return NULL;
}

static IrValue *by_component(IrBuilder *builder, const IrValue *instruction) {
    IrValue *components[4], *operands[3];
    for (uint32_t i = 0; i < instruction->type->count; i++) {
        for (uint32_t j = 0; j < instruction->operand_count; j++)
            operands[j] = ir_extract(builder, instruction->operands[j], i);
        components[i] =
            ir_build(builder, instruction->op, instruction->type->element, 0, operands, instruction->operand_count);
    }
    return ir_construct(builder, instruction->type, components);
}

static IrValue *expand_select(const Glsl *glsl, IrBuilder *builder, IrValue *select) {
    IrValue *const *operands = select->operands;
    if (printer_is_splat(operands[0]))
        return BUILD_NATIVE(builder, "($0 ? $1 : $2)", 0, select->type, operands[0]->operands[0], operands[1],
                            operands[2]);
    bool has_mix = scalar_is_float(select->type->scalar) || glsl_has(glsl, FEATURE_INTEGER_MIX);
    return has_mix ? select : by_component(builder, select);
}

/* A selector has 32 bits, so any other is replaced by the number of its case. */
static void narrow_switch(IrBuilder *builder, IrValue *control) {
    IrModule *module = builder->module;
    IrValue *selector = control->operands[0], *chosen = ir_constant_u32(module, UINT32_MAX);
    ScalarKind scalar = selector->type->scalar;
    if (scalar_bits(scalar) == 32)
        return;
    for (uint32_t i = 0; i < control->control->region_count; i++) {
        IrRegion *region = ir_region(control, i);
        ARRAY_EACH (j, region->labels) {
            IrValue *label = ir_constant(module, scalar, number_from_bits(scalar, region->labels.items[j]));
            chosen =
                ir_select(builder, ir_compare(builder, IR_EQUAL, selector, label), ir_constant_u32(module, i), chosen);
            region->labels.items[j] = i;
        }
        region->labels.count = region->labels.count != 0;
    }
    control->operands[0] = chosen;
}

static void remap_depth(IrRewriter *rewriter, const IrValue *instruction) {
    const Glsl *glsl = rewriter->state;
    Stage stage = instruction->op == IR_RETURN ? STAGE_VERTEX : STAGE_GEOMETRY;
    if (glsl->options->glsl.remaps_depth && glsl->entry_point->stage == stage &&
        rewriter->function == glsl->entry_point->function)
        ir_call_native(&rewriter->builder, "gl_Position.z = 2.0 * gl_Position.z - gl_Position.w", EFFECT,
                       ir_type_void(glsl->module), NULL, 0);
}

static bool takes_derivatives(const IrValue *instruction) {
    IrOp op = instruction->op;
    return op == IR_SAMPLE ? ir_takes_derivatives(instruction)
                           : op == IR_TEXTURE_LEVEL || op == IR_DERIVATIVE_X || op == IR_DERIVATIVE_Y;
}

static IrValue *expand(IrRewriter *rewriter, IrValue *instruction) {
    Glsl *glsl = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    IrValue **operands = instruction->operands;
    bool is_vector = instruction->type->kind == IR_TYPE_VECTOR;
    switch (instruction->op) {
    case IR_LOAD: return is_copied_by_member(operands[0]) ? load(builder, operands[0]) : instruction;
    case IR_STORE: return is_copied_by_member(operands[0]) ? store(builder, operands[0], operands[1]) : instruction;
    case IR_ATOMIC:
    case IR_COMPARE_EXCHANGE: return expand_atomic(glsl, builder, instruction);
    case IR_CONSTRUCT: return printer_gather_components(builder, instruction);
    case IR_BITCAST: return glsl_bit_cast(builder, operands[0], instruction->type);
    case IR_SELECT: return is_vector ? expand_select(glsl, builder, instruction) : instruction;
    case IR_NON_UNIFORM: return operands[0];
    case IR_SWITCH: narrow_switch(builder, instruction); return instruction;
    case IR_RETURN:
    case IR_EMIT_VERTEX: remap_depth(rewriter, instruction); return instruction;
    case IR_COUNT_BITS:
    case IR_REVERSE_BITS:
    case IR_LOWEST_BIT:
    case IR_HIGHEST_BIT:
        return is_vector && !glsl_has(glsl, FEATURE_BIT_FUNCTIONS) ? by_component(builder, instruction) : instruction;
    default: return glsl_expand_texture_operation(glsl, builder, instruction);
    }
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    Glsl *glsl = rewriter->state;
    if (glsl->entry_point->stage == STAGE_COMPUTE && takes_derivatives(instruction))
        glsl_require(glsl, FEATURE_COMPUTE_DERIVATIVES, instruction->location);
    printer_hide_stray_index(&rewriter->builder, instruction);
    IrValue *value = expand(rewriter, instruction);
    return value == instruction ? printer_mark_precise(&rewriter->builder, glsl->options, instruction) : value;
}

void glsl_expand_operations(Glsl *glsl) {
    Arena *scratch = &glsl->module->context->scratch;
    ArenaMark mark = arena_mark(scratch);
    ir_rewrite_module(glsl->module, visit, glsl);
    arena_rewind(scratch, mark);
}

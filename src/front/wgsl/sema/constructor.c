/* Value constructors and conversions. */
#include "front/wgsl/sema/checker.h"

static const Type *infer_element(Checker *checker, const Expression *call) {
    const Type *common = call->operands[0]->type;
    for (uint32_t i = 1; i < call->count; i++)
        if (wgsl_converts(checker, common, call->operands[i]->type))
            common = call->operands[i]->type;
    return common;
}

/* NULL if the arguments agree on none. */
static const Type *infer_type(Checker *checker, const Expression *call, Type shape) {
    if (!call->count)
        return shape.kind == TYPE_VECTOR ? vector_of(checker, ABSTRACT_INT, shape.count) : NULL;
    if (shape.kind == TYPE_ARRAY) {
        shape.count = call->count;
        shape.element = infer_element(checker, call);
        return wgsl_intern_type(checker->types, shape, call->location);
    }
    ScalarKind scalar = shape.kind == TYPE_MATRIX ? ABSTRACT_FLOAT : call->operands[0]->type->scalar;
    for (uint32_t i = 0; i < call->count; i++) {
        const Type *argument = call->operands[i]->type;
        if (argument->kind > TYPE_MATRIX || (scalar = wgsl_common_scalar(scalar, argument->scalar)) == SCALAR_COUNT)
            return NULL;
    }
    return shape.kind == TYPE_MATRIX ? wgsl_matrix_type(checker->types, scalar, shape.count, shape.rows)
                                     : vector_of(checker, scalar, shape.count);
}

static bool match_vector(Checker *checker, Expression *call) {
    uint32_t width = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        if (!is_scalar_or_vector(call->operands[i]->type))
            return false;
        width += call->operands[i]->type->count;
        wgsl_convert_scalars(checker, call->operands[i], call->type->scalar);
    }
    return width == call->type->count || width == 1;
}

static bool match_arguments(Checker *checker, Expression *call) {
    const Type *type = call->type, *each = NULL;
    uint32_t count = type->count;
    if (is_conversion(call))
        return true;
    if (type->kind <= TYPE_VECTOR)
        return type->kind == TYPE_VECTOR && match_vector(checker, call);
    if (type->kind == TYPE_SUBGROUP_MATRIX) {
        each = scalar_of(checker, widened_component(type));
        count = 1;
    } else if (type->kind == TYPE_MATRIX && call->count != count) {
        each = type->element->element;
        count *= type->element->count;
    }
    for (uint32_t i = 0; i < count && call->count == count; i++)
        wgsl_convert(checker, call->operands[i], each ? each : member_type(type, i));
    return call->count == count;
}

void wgsl_check_constructor(Checker *checker, Expression *call) {
    Type shape;
    call->kind = EXPRESSION_CONSTRUCT;
    call->type = wgsl_names_generator(call->callee, &shape) ? infer_type(checker, call, shape)
                                                            : wgsl_resolve_type(checker, call->callee);
    if (call->type && call->type->holds & NOT_CONSTRUCTIBLE)
        REFUSE(checker, call->location, "'%s' cannot be constructed", spelled(checker, call->type));
    if (!call->type || (call->count && !match_arguments(checker, call)))
        wgsl_refuse_arguments(checker, call, call->type ? spelled(checker, call->type) : call->callee->name->text);
    bool holds_matrix = call->type->holds & HOLDS_SUBGROUP_MATRIX;
    if (holds_matrix) {
        call->severity = wgsl_need_uniformity(checker, RULE_MATRICES);
        wgsl_limit_stages(checker, STAGE_BIT(STAGE_COMPUTE), call->callee->name->text, call->location);
    }
    wgsl_finish_expression(checker, call, holds_matrix ? PHASE_RUN_TIME : PHASE_CONSTANT);
}

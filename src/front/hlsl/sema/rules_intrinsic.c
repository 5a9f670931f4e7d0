/* What DXC asks of an intrinsic's arguments beyond their conversions. */
#include "front/hlsl/sema/intrinsic.h"
#include "front/hlsl/sema/rules.h"

static bool is_unsigned_integer(const Type *type) {
    return scalar_info[component_scalar(type->component)].class == CLASS_UNSIGNED;
}

/* What the argument at that place should have been, or NULL. */
static const char *wanted_argument(const Intrinsic *row, uint32_t index, const Type *type) {
    if (!type_is_numeric(type) || component_is_literal(type->component))
        return NULL;
    if (pattern_shape(row->patterns[1 + index]) == PATTERN_VECTOR && type->rows > 1 && type->columns > 1)
        return "a vector";
    switch (row->op) {
    case IR_FUSED_MULTIPLY_ADD: return type->component == COMPONENT_DOUBLE ? NULL : "doubles";
    case IR_CLAMP: return row->immediate && is_unsigned_integer(type) ? "signed integers" : NULL;
    case IR_WAVE_REDUCE:
        return (row->immediate == COMBINE_AND || row->immediate == COMBINE_OR || row->immediate == COMBINE_XOR) &&
                       !is_unsigned_integer(type)
                   ? "unsigned integers"
                   : NULL;
    default: return NULL;
    }
}

static void vet_arguments(Checker *checker, const Syntax *argument, const Expression *call) {
    for (uint32_t i = 0; argument && i < call->count && i < INTRINSIC_PARAMETERS; argument = argument->next, i++) {
        const Type *type = written_type_of(call->operands[i], argument);
        const char *wanted = wanted_argument(call->intrinsic, i, type);
        if (wanted) {
            FORBID(checker, call->location, "'%s' takes %s, not '%s'", call->intrinsic->name, wanted,
                   name_of(checker, type));
            return;
        }
    }
}

static void vet_template_arguments(Checker *checker, const Syntax *name, const Intrinsic *row) {
    bool takes_type = row->op == IR_INLINE_SPIRV;
    for (uint32_t i = 0; i <= INTRINSIC_PARAMETERS; i++)
        takes_type |= pattern_source(row->patterns[i]) == SOURCE_WRITTEN;
    if (!takes_type)
        FORBID(checker, name->location, "'%s' takes no template arguments", row->name);
    else if (name->arguments && name->arguments->next && row->op != IR_INLINE_SPIRV)
        FORBID(checker, name->location, "'%s' takes one type", row->name);
    else if (checker->options->hlsl_version < HLSL_2018)
        FORBID(checker, name->location, "a type for '%s' needs HLSL 2018", row->name);
}

/* For DXIL the target says so. */
static void vet_sampling(Checker *checker, const Expression *call) {
    const Type *texel = call->operands[0]->type->element;
    if (checker->options->target != TARGET_SPIRV || !component_is_integer(texel->component))
        return;
    if (strstr(call->intrinsic->name, "Cmp"))
        FORBID(checker, call->location, "only a texture of floats can be sampled with a comparison");
    else if (checker->options->shader_model < SHADER_MODEL(6, 7))
        FORBID(checker, call->location, "sampling integers needs shader model 6.7");
}

static bool is_uninterpolated(const Expression *value) {
    for (const Expression *root = place_root(value);; value = value->operands[0]) {
        if ((value->kind == EXPRESSION_VARIABLE || value->kind == EXPRESSION_FIELD) &&
            value->symbol->modifiers & MODIFIER(NOINTERPOLATION))
            return true;
        if (value == root)
            return false;
    }
}

static void vet_carried_argument(Checker *checker, const Expression *call) {
    const Expression *last = call->operands[call->count - 1];
    vet_carried_type(checker, last->type, last->location,
                     call->intrinsic->op == IR_REPORT_HIT ? "a hit's attributes" : "a payload");
    if (call->intrinsic->op != IR_TRACE_RAY || last->kind != EXPRESSION_OUTPUT)
        return;
    const Expression *payload = last->operands[0];
    if (payload->kind == EXPRESSION_VARIABLE && payload->symbol->storage == STORAGE_LOCAL && checker->at.function &&
        entry_point_stage(checker, checker->at.function))
        vet_ray_payload(checker, payload->type, payload->symbol->location);
}

static void vet_barrier(Checker *checker, const Expression *call) {
    const Type *memory = call->operands[0]->type;
    if (type_is_object(memory, BUILTIN_RESOURCE) && !(memory->object->resource.flags & RESOURCE_WRITABLE))
        FORBID(checker, call->location, "a barrier is for a writable resource, not '%s'", name_of(checker, memory));
    Number flags, semantics;
    if ((type_is_numeric(memory) && evaluate_constant(checker, call->operands[0], &flags) && flags > 15) ||
        (evaluate_constant(checker, call->operands[1], &semantics) &&
         semantics > (checker->options->shader_model >= SHADER_MODEL(6, 9) ? 15 : 7)))
        report_error(checker->context, call->location, "these are not valid flags for Barrier");
    note_limited_call(checker, call);
}

void vet_intrinsic(Checker *checker, const Syntax *syntax, const Expression *call) {
    const Intrinsic *row = call->intrinsic;
    if (syntax->base->has_arguments)
        vet_template_arguments(checker, syntax->base, row);
    if (!row->receivers)
        vet_arguments(checker, syntax->arguments, call);
    if (type_is_object(call->type, BUILTIN_HIT_OBJECT) && !call->count && follows_pipeline_rules(checker))
        note_limited_call(checker, call);
    if (!call->count || !follows_pipeline_rules(checker))
        return;
    switch (row->op) {
    case IR_SAMPLE: vet_sampling(checker, call); break;
    case IR_BARRIER: vet_barrier(checker, call); break;
    case IR_TEXTURE_LEVEL:
        if (call->operands[1] && call->operands[1]->type->object->resource.flags & RESOURCE_COMPARISON)
            note_limited_call(checker, call);
        break;
    case IR_INPUT_AT_VERTEX:
        if (checker->options->target == TARGET_SPIRV && !is_uninterpolated(call->operands[0]))
            FORBID(checker, call->location, "'%s' takes an input that is 'nointerpolation'", row->name);
        break;
    case IR_TRACE_RAY:
    case IR_CALL_SHADER:
    case IR_REPORT_HIT:
    case IR_DISPATCH_MESH: vet_carried_argument(checker, call); break;
    default: break;
    }
}

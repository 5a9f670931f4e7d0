/* Picks the overload of a built-in function, by the letters that builtins.def explains. */
#include "front/wgsl/sema/checker.h"

#define ONLY(scalar) (1 << SCALAR_##scalar)

/* The table's short names. */
enum {
    INTEGERS = ONLY(I32) | ONLY(U32),
    FLOATS = 1 << ABSTRACT_FLOAT | ONLY(F32) | ONLY(F16),
    NUMBERS = 1 << ABSTRACT_INT | INTEGERS | FLOATS,
    READS = TRAIT_READS,
    WRITES = TRAIT_WRITES,
    CONSTANT = TRAIT_CONSTANT,
    DIRECT = TRAIT_DIRECT,
    TEMPLATED = TRAIT_TEMPLATED,
    PACKS = TRAIT_PACKS,
    UNPACKS = TRAIT_UNPACKS,
    TEXTURE = TRAIT_TEXTURE,
    DERIVATIVE = TRAIT_DERIVATIVE,
    SYNCHRONIZES = TRAIT_SYNCHRONIZES,
    SUBGROUP = TRAIT_SUBGROUP,
    AGREES = TRAIT_AGREES,
    MATRIX = TRAIT_MATRIX
};

const BuiltinInfo wgsl_builtins[BUILTIN_COUNT] = {
#define BUILTIN(identifier, name, scalars, overloads, traits, operation, immediate) \
    {name, overloads, scalars, traits, IR_##operation, immediate},
#include "front/wgsl/sema/builtins.def"
#undef BUILTIN
};

/* What the arguments so far say of S and N. */
typedef struct Match {
    ScalarKind scalar; /* SCALAR_COUNT until one says. */
    uint32_t width;    /* 0 until one says. */
    bool may_be_abstract;
} Match;

static bool match_scalar(Match *match, const Type *type) {
    match->scalar = match->scalar == SCALAR_COUNT ? type->scalar : wgsl_common_scalar(match->scalar, type->scalar);
    return match->scalar != SCALAR_COUNT;
}

static bool match_width(Match *match, const Type *type) {
    match->width = match->width ? match->width : type->count;
    return is_scalar_or_vector(type) && type->count == match->width;
}

static bool match_pointer(Match *match, char letter, const Type *pointer) {
    const Type *type = pointer->element;
    if (letter == 'A')
        return type->kind == TYPE_ATOMIC && match_scalar(match, type);
    if (letter == 'P')
        return type->kind == TYPE_ARRAY && !type->count && !type->count_override;
    return pointer->space == ADDRESS_WORKGROUP && (type->kind == TYPE_ATOMIC || !(type->holds & NOT_CONSTRUCTIBLE));
}

static bool match_parameter(Match *match, char letter, const Type *type) {
    bool is_scalar = type->kind == TYPE_SCALAR;
    switch (letter) {
    case 'S': return is_scalar && match_scalar(match, type);
    case 'T': return match_width(match, type) && match_scalar(match, type);
    case 'V': return !is_scalar && match_width(match, type) && match_scalar(match, type);
    case '2':
    case '3':
    case '4': return type->kind == TYPE_VECTOR && type->count == (uint32_t)(letter - '0') && match_scalar(match, type);
    case 'M': return type->kind == TYPE_MATRIX && match_scalar(match, type);
    case 'Q': return type->kind == TYPE_MATRIX && type->count == type->element->count && match_scalar(match, type);
    case 'b': return is_scalar && type->scalar == SCALAR_BOOL;
    case 'B': return match_width(match, type) && type->scalar == SCALAR_BOOL;
    case 'd':
    case 'u': return is_scalar && (type->scalar == SCALAR_U32 || type->scalar == ABSTRACT_INT);
    case 'i':
    case 'k': return is_integer_scalar(type);
    case 'E':
        match->may_be_abstract &= is_abstract(type->scalar);
        return match_width(match, type) && scalar_is_signed(type->scalar);
    default: return type->kind == TYPE_POINTER && match_pointer(match, letter, type);
    }
}

/* The nearest kind that the function takes, or SCALAR_COUNT. */
static ScalarKind choose_scalar(const Match *match, uint32_t allowed) {
    static const ScalarKind by_rank[] = {ABSTRACT_INT, SCALAR_I32, SCALAR_U32, ABSTRACT_FLOAT,
                                         SCALAR_F32,   SCALAR_F16, SCALAR_BOOL};
    for (size_t i = 0; i < COUNT_OF(by_rank); i++) {
        ScalarKind scalar = by_rank[i];
        if (allowed >> scalar & 1 && (match->may_be_abstract || !is_abstract(scalar)) &&
            (match->scalar == SCALAR_COUNT || wgsl_common_scalar(match->scalar, scalar) == scalar))
            return scalar;
    }
    return SCALAR_COUNT;
}

static void convert_argument(Checker *checker, Expression *argument, char letter, ScalarKind scalar) {
    if (letter == 'k' && !is_constant(argument))
        REFUSE(checker, argument->location, "the invocation to read must be a constant");
    if (letter == 'u' || letter == 'd')
        wgsl_convert_scalars(checker, argument, SCALAR_U32);
    else if (letter == 'i' || letter == 'k' || (letter == 'E' && !is_abstract(scalar)))
        wgsl_make_concrete(checker, argument);
    else if (letter != 'E' && argument->type->holds & HOLDS_ABSTRACT)
        wgsl_convert_scalars(checker, argument, scalar);
}

static const Type *result_type(Checker *checker, const Expression *call, char letter, Match match) {
    uint32_t width = match.width ? match.width : 1;
    switch (letter) {
    case '-': return NULL;
    case 'S': return scalar_of(checker, match.scalar);
    case 'b': return scalar_of(checker, SCALAR_BOOL);
    case 'u': return scalar_of(checker, SCALAR_U32);
    case 'U': return vector_of(checker, SCALAR_U32, 4);
    case 'X':
        return wgsl_matrix_type(checker->types, match.scalar, call->operands[0]->type->element->count,
                                call->operands[0]->type->count);
    case 'w': {
        const Type *stored = call->operands[0]->type->element;
        return stored->kind == TYPE_ATOMIC ? stored->element : stored;
    }
    case 'R':
        return wgsl_result_struct(checker->types, wgsl_builtins[call->operation].immediate,
                                  vector_of(checker, match.scalar, width));
    default: return vector_of(checker, match.scalar, is_digit(letter) ? (uint32_t)(letter - '0') : width);
    }
}

static bool match_overload(Checker *checker, Expression *call, const char *overload) {
    const BuiltinInfo *info = &wgsl_builtins[call->operation];
    Match match = {SCALAR_COUNT, 0, info->traits & CONSTANT};
    for (uint32_t i = 0; i < call->count; i++) {
        if (overload[i] == '>' || !match_parameter(&match, overload[i], call->operands[i]->type))
            return false;
        match.may_be_abstract &= is_constant(call->operands[i]);
    }
    if (overload[call->count] != '>' || (match.scalar = choose_scalar(&match, info->scalars)) == SCALAR_COUNT)
        return false;
    for (uint32_t i = 0; i < call->count; i++)
        convert_argument(checker, call->operands[i], overload[i], match.scalar);
    call->type = result_type(checker, call, overload[call->count + 1], match);
    call->signature = overload;
    return true;
}

static bool has_bits(const Type *type) {
    return is_scalar_or_vector(type) && type->scalar != SCALAR_BOOL;
}

static bool match_bitcast(Checker *checker, Expression *call, Expression *callee) {
    wgsl_check_template_count(checker, callee, 1, 1);
    call->type = wgsl_resolve_type(checker, callee->operands[0]);
    if (call->count != 1 || !has_bits(call->type) || !has_bits(call->operands[0]->type))
        return false;
    Expression *operand = call->operands[0];
    bool is_unsigned = operand->type->scalar == ABSTRACT_INT && call->type->scalar == SCALAR_U32;
    for (uint32_t i = 0; is_unsigned && i < operand->type->count; i++)
        is_unsigned = (int64_t)component_of(operand, i) >= 0;
    if (is_unsigned)
        wgsl_convert_scalars(checker, operand, SCALAR_U32);
    return wgsl_make_concrete(checker, operand)->size == call->type->size;
}

static bool match_call(Checker *checker, Expression *call, Expression *callee) {
    const BuiltinInfo *info = &wgsl_builtins[call->operation];
    if (!(info->traits & TEMPLATED))
        wgsl_check_template_count(checker, callee, 0, 0);
    if (info->traits & MATRIX)
        return wgsl_match_matrix_builtin(checker, call, callee);
    if (call->operation == BUILTIN_BITCAST)
        return match_bitcast(checker, call, callee);
    for (const char *overload = info->overloads;; overload++) {
        if ((info->traits & TEXTURE ? wgsl_match_texture_builtin : match_overload)(checker, call, overload))
            return true;
        if (!(overload = strchr(overload, ' ')))
            return false;
    }
}

static void record_needs(Checker *checker, Expression *call) {
    enum { FRAGMENT = STAGE_BIT(STAGE_PIXEL), COMPUTE = STAGE_BIT(STAGE_COMPUTE) };
    static const struct {
        BuiltinTrait trait;
        Rule rule;
        uint32_t stages;
        Extension extension;
    } needs[] = {{TRAIT_DERIVATIVE, RULE_DERIVATIVES, FRAGMENT, 0},
                 {TRAIT_SYNCHRONIZES, RULE_BARRIERS, COMPUTE, 0},
                 {TRAIT_SUBGROUP, RULE_SUBGROUPS, FRAGMENT | COMPUTE, EXTENSION_SUBGROUPS},
                 {TRAIT_MATRIX, RULE_MATRICES, COMPUTE, EXTENSION_SUBGROUP_MATRIX}};
    const BuiltinInfo *info = &wgsl_builtins[call->operation];
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        if (info->traits & needs[i].trait) {
            wgsl_require_extension(checker, needs[i].extension, call->location, info->name);
            wgsl_limit_stages(checker, needs[i].stages, info->name, call->location);
            call->severity = wgsl_need_uniformity(checker, needs[i].rule);
        }
    }
    if (info->traits & (READS | WRITES))
        wgsl_record_access(checker, call->operands[0], info->traits & (READS | WRITES));
}

void wgsl_check_builtin(Checker *checker, Expression *call) {
    Expression *callee = call->callee;
    call->kind = EXPRESSION_BUILTIN;
    call->operation = predeclared_index(callee);
    if (!match_call(checker, call, callee))
        wgsl_refuse_arguments(checker, call, callee->name->text);
    record_needs(checker, call);
    wgsl_finish_expression(checker, call,
                           wgsl_builtins[call->operation].traits & CONSTANT ? PHASE_CONSTANT : PHASE_RUN_TIME);
}

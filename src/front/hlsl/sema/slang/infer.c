/* Inferring a generic's arguments. Unlike a template's, they may meet halfway, and may follow from constraints. */
#include "front/hlsl/sema/slang/parameters.h"

typedef struct Inference {
    Checker *checker;
    Deduction *deduction;
    Deduction *packs;                /* By parameter: the elements of a pack so far. */
    uint32_t element, element_count; /* Inside a pattern that stands for several arguments. */
    uint32_t depth;
    bool is_exact; /* The type is to be matched, not converted. */
} Inference;

static void infer(Inference *inference, const Syntax *pattern, TemplateArgument argument);

static const Declaration *parameter_named(const Inference *inference, const Syntax *name, uint32_t *index) {
    *index = 0;
    if (name->kind != SYNTAX_NAME || name->base || name->has_arguments)
        return NULL;
    for (const Declaration *parameter = inference->deduction->parameters; parameter;
         parameter = parameter->next, ++*index)
        if (parameter->name == name->name)
            return parameter;
    return NULL;
}

static const Type *join_types(Checker *checker, const Type *known, const Type *other) {
    if (type_is_numeric(known) && type_is_numeric(other))
        return type_with_component(checker->types, known->leaf_count >= other->leaf_count ? known : other,
                                   slang_common_component(known->component, other->component));
    return known != other && other->kind == TYPE_STRUCT && conforms(checker, known, other) ? other : known;
}

static void learn(Inference *inference, const Declaration *parameter, uint32_t index, TemplateArgument argument) {
    const Type *type = argument.qualified.type;
    TemplateArgument *known = &inference->deduction->arguments[index];
    if (index < inference->deduction->fixed_count || argument.is_value != (parameter->kind == DECLARATION_VARIABLE) ||
        type->kind == TYPE_BRACES || (!inference->element_count && parameter->is_pack))
        return;
    if (parameter->is_pack) {
        Deduction *pack = &inference->packs[index];
        if (!pack->count)
            *pack = (Deduction){.arguments =
                                    NEW_ARRAY(inference->checker->arena, TemplateArgument, inference->element_count),
                                .count = inference->element_count};
        known = &pack->arguments[inference->element < pack->count ? inference->element : 0];
    }
    if (!known->qualified.type || (argument.is_value && known->value == 1))
        *known = argument;
    else if (!argument.is_value)
        known->qualified.type = join_types(inference->checker, known->qualified.type, type);
}

static bool stands_for_several(const Inference *inference, const Syntax *pattern) {
    uint32_t index;
    pattern = pattern->kind == SYNTAX_TYPE ? pattern->base : pattern;
    const Declaration *parameter = parameter_named(inference, pattern, &index);
    return pattern->kind == SYNTAX_EXPAND || (parameter && parameter->is_pack);
}

/* Packs share equally what the other patterns leave. */
static void infer_each(Inference *inference, const Syntax *const *patterns, uint32_t pattern_count, Deduction given) {
    uint32_t pack_count = 0, next = 0;
    for (uint32_t i = 0; i < pattern_count; i++)
        pack_count += stands_for_several(inference, patterns[i]);
    uint32_t single_count = pattern_count - pack_count;
    uint32_t share = pack_count && given.count > single_count ? (given.count - single_count) / pack_count : 0;
    for (uint32_t i = 0; i < pattern_count && next < given.count; i++) {
        if (!stands_for_several(inference, patterns[i])) {
            infer(inference, patterns[i], given.arguments[next++]);
            continue;
        }
        Inference inner = *inference;
        for (inner.element = 0, inner.element_count = share; inner.element < share; inner.element++)
            infer(&inner, patterns[i], given.arguments[next++]);
    }
}

static void infer_arguments(Inference *inference, const Syntax *name, Deduction given) {
    Array(const Syntax *) patterns = {0};
    LIST_EACH (const Syntax, pattern, name->arguments)
        ARRAY_PUSH(inference->checker->arena, patterns, pattern);
    infer_each(inference, patterns.items, patterns.count, given);
}

static void infer_from_builtin(Inference *inference, const Syntax *name, const BuiltinType *builtin, const Type *type) {
    TemplateArgument arguments[BUILTIN_ARGUMENTS];
    /* A scalar spreads to any vector. */
    if (type->kind == TYPE_SCALAR && builtin->kind == BUILTIN_VECTOR)
        type = type_vector(inference->checker->types, type->component, 1);
    uint32_t count = builtin_arguments(inference->checker, builtin, type, arguments);
    bool has_layout =
        type_is_resource(type, RESOURCE_STRUCTURED_BUFFER) || type_is_resource(type, RESOURCE_CONSTANT_BUFFER);
    if (has_layout && count == 2 && name->arguments && name->arguments->next)
        arguments[1] = type_argument(data_layout_of(inference->checker, type));
    infer_arguments(inference, name, (Deduction){.arguments = arguments, .count = count});
}

static void finish_packs(const Inference *inference) {
    for (uint32_t i = 0; i < inference->deduction->count; i++) {
        const Deduction *pack = &inference->packs[i];
        bool is_whole = pack->count > 0;
        for (uint32_t element = 0; element < pack->count; element++)
            is_whole &= pack->arguments[element].qualified.type != NULL;
        if (is_whole)
            inference->deduction->arguments[i] = pack_argument(inference->checker, pack->arguments, pack->count);
    }
}

static Inference new_inference(Checker *checker, Deduction *deduction, uint32_t depth) {
    return (Inference){checker, deduction, NEW_ARRAY(checker->arena, Deduction, deduction->count), 0, 0, depth, false};
}

/* An alias, or a constructor that converts, has a pattern of its own in terms of the other generic's parameters. */
static void infer_through(Inference *inference, const Syntax *name, Symbol *origin, const Syntax *pattern,
                          const Type *type) {
    Checker *checker = inference->checker;
    Deduction deduction = new_deduction(checker, origin->declaration->template_parameters);
    Inference inner = new_inference(checker, &deduction, inference->depth + 1);
    Scope *outer = checker->at.scope;
    checker->at.scope = origin->owner;
    if (inner.depth < LIMIT_SLANG_DEPTH)
        infer(&inner, pattern, type_argument(type));
    checker->at.scope = outer;
    finish_packs(&inner);
    infer_arguments(inference, name,
                    flatten_arguments(checker, &(Instance){origin, deduction.count, deduction.arguments, NULL}));
}

static const Syntax *converted_from(const Checker *checker, const Declaration *record) {
    LIST_EACH (const Declaration, member, record->members)
        if (member->name == checker->slang->constructor && !member->is_generic && member->members &&
            has_written_attribute(member, "__implicit_conversion"))
            return member->members->type;
    return NULL;
}

static void infer_from_instance(Inference *inference, const Syntax *name, const Type *type) {
    Checker *checker = inference->checker;
    Symbol *origin = peek_symbol(checker, name);
    if (origin && origin->kind == SYMBOL_TYPE && origin->type->symbol && origin->type->symbol->instance)
        origin = origin->type->symbol->instance->origin;
    if (origin && origin->kind == SYMBOL_BUILTIN_TEMPLATE)
        infer_from_builtin(inference, name, origin->builtin, type);
    if (!origin || origin->kind != SYMBOL_TYPE_TEMPLATE)
        return;
    const Declaration *generic = origin->declaration;
    const Type *found = generic->kind == DECLARATION_INTERFACE ? find_conformance(checker, type, generic, NULL) : type;
    while (found &&
           !(found->symbol && found->symbol->instance && found->symbol->instance->origin->declaration == generic))
        found = type_base_class(found);
    const Syntax *inner = generic->kind == DECLARATION_TYPEDEF ? generic->type
                          : inference->is_exact                ? NULL
                                                               : converted_from(checker, generic);
    if (found)
        infer_arguments(inference, name, flatten_arguments(checker, found->symbol->instance));
    else if (inner && !is_standard_type(checker, type, "__none_t"))
        infer_through(inference, name, origin, inner, type);
}

static void infer(Inference *inference, const Syntax *pattern, TemplateArgument argument) {
    const Type *type = argument.qualified.type;
    uint32_t index;
    const Declaration *parameter = parameter_named(inference, pattern, &index);
    if (!type)
        return;
    if (parameter) {
        learn(inference, parameter, index, argument);
    } else if (pattern->kind == SYNTAX_TYPE || pattern->kind == SYNTAX_EXPAND || pattern->kind == SYNTAX_EACH) {
        infer(inference, pattern->left, argument);
    } else if ((pattern->kind == SYNTAX_ARRAY || pattern->kind == SYNTAX_SUBSCRIPT) &&
               (type->kind == TYPE_ARRAY || is_standard_type(inference->checker, type, "__EmptyArray"))) {
        infer(inference, pattern->left,
              type->symbol ? type->symbol->instance->arguments[0] : type_argument(type->element));
        if (pattern->right)
            infer(inference, pattern->right, value_argument(inference->checker, type->count));
    } else if (pattern->kind == SYNTAX_BINARY && pattern->operation == TOKEN_AMPERSAND) {
        infer(inference, pattern->left, argument);
        infer(inference, pattern->right, argument);
    } else if (pattern->has_arguments && !argument.is_value) {
        infer_from_instance(inference, pattern, type);
    }
}

/* The type on the left of a constraint, if it is a parameter that is known, or a member of one. */
static const Type *known_type(const Inference *inference, const Syntax *syntax) {
    uint32_t index;
    const Declaration *parameter = parameter_named(inference, syntax, &index);
    if (parameter)
        return parameter->is_pack ? NULL : inference->deduction->arguments[index].qualified.type;
    const Type *base = syntax->kind == SYNTAX_NAME && syntax->base ? known_type(inference, syntax->base) : NULL;
    const Symbol *member = base ? find_type_member(inference->checker, base, syntax->name) : NULL;
    return member && member->kind == SYMBOL_TYPE ? member->type : NULL;
}

/* `f(1)` makes T a float where T must be one. */
static void widen_to_fit(Inference *inference, const Syntax *constraint) {
    Checker *checker = inference->checker;
    uint32_t index;
    const Type *type = known_type(inference, constraint->left);
    if (!type || !type_is_numeric(type) || component_is_float(type->component) || constraint->right->has_arguments ||
        !parameter_named(inference, constraint->left, &index) || index < inference->deduction->fixed_count)
        return;
    const Symbol *interface = peek_symbol(checker, constraint->right);
    const Type *real = type_with_component(checker->types, type, COMPONENT_FLOAT);
    if (interface && interface->kind == SYMBOL_TYPE && !conforms(checker, type, interface->type) &&
        conforms(checker, real, interface->type))
        inference->deduction->arguments[index].qualified.type = real;
}

static void infer_from_constraints(Inference *inference, const Declaration *generic) {
    LIST_EACH (const Syntax, constraint, generic->constraints) {
        if (constraint->is_optional || (constraint->operation != TOKEN_COLON && constraint->operation != TOKEN_EQUAL))
            continue;
        infer(inference, constraint->right, type_argument(known_type(inference, constraint->left)));
        if (constraint->operation == TOKEN_EQUAL)
            infer(inference, constraint->left, type_argument(known_type(inference, constraint->right)));
        else if (generic->kind == DECLARATION_FUNCTION)
            widen_to_fit(inference, constraint);
    }
}

void infer_from_types(Checker *checker, const Declaration *generic, Deduction *deduction, const Syntax *const *patterns,
                      uint32_t pattern_count, const Type *const *types, uint32_t count) {
    Inference inference = new_inference(checker, deduction, 0);
    inference.is_exact = generic->kind == DECLARATION_EXTENSION;
    Deduction given = {.arguments = NEW_ARRAY(checker->arena, TemplateArgument, count), .count = count};
    for (uint32_t i = 0; i < count; i++)
        given.arguments[i] = type_argument(types[i]);
    infer_each(&inference, patterns, pattern_count, given);
    /* One constraint may need what a later one gives. */
    for (uint32_t round = 0; generic->constraints && round < deduction->count; round++)
        infer_from_constraints(&inference, generic);
    finish_packs(&inference);
}

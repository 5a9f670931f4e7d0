/* From the syntax of a type to the type. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/slang/slang.h"

static QualifiedType unqualified(const Type *type) {
    return (QualifiedType){type, 0};
}

bool require_complete(Checker *checker, const Type *type, Location location) {
    if (!type->is_complete)
        report_error(checker->context, location, "'%s' is an incomplete type", name_of(checker, type));
    return type->is_complete;
}

const Type *checked_array_type(Checker *checker, const Type *element, uint64_t count, Location location) {
    if (element->kind == TYPE_ERROR || !require_complete(checker, element, location))
        return error_type(checker);
    if (element->kind == TYPE_AUTO || type_is_object(element, BUILTIN_NODE) ||
        (element->kind == TYPE_ARRAY && !element->count))
        return FAIL(checker, location, "an array cannot hold '%s'", name_of(checker, element))->type;
    if (count > LIMIT_TYPE_SCALARS || count * element->leaf_count > LIMIT_TYPE_SCALARS)
        return FAIL(checker, location, "this array holds more than %d scalars", LIMIT_TYPE_SCALARS)->type;
    if (element->depth >= LIMIT_NESTING)
        report_fatal(checker->context, location, "this type nests more than %d levels deep", LIMIT_NESTING);
    return type_array(checker->types, element, (uint32_t)count);
}

static const Type *array_of(Checker *checker, const Type *element, const Syntax *array) {
    int64_t count = 0;
    if (array->right && !check_integer_constant(checker, array->right, &count))
        return error_type(checker);
    if (array->right && !count && is_slang(checker))
        return standard_type_of(checker, "__EmptyArray", &element, 1);
    if (array->right && count <= 0)
        return FAIL(checker, array->right->location, "an array's size must be positive")->type;
    return checked_array_type(checker, element, (uint64_t)count, array->location);
}

/* In a template argument, `T[2][3]` was parsed as an expression, which nests the other way round. */
static QualifiedType resolve_subscripts(Checker *checker, const Syntax *subscript) {
    const Syntax *base = subscript;
    while (base->kind == SYNTAX_SUBSCRIPT)
        base = base->left;
    QualifiedType result = resolve_type(checker, base);
    for (; subscript != base; subscript = subscript->left)
        result.type = array_of(checker, result.type, subscript);
    return result;
}

static const Type *unsigned_type(Checker *checker, const Type *type, Location location) {
    if (type->kind == TYPE_ERROR)
        return type;
    if (!type_is_numeric(type) || !component_is_integer(type->component) || component_info[type->component].rank == 12)
        return FAIL(checker, location, "'%s' cannot be unsigned", name_of(checker, type))->type;
    /* Each signed component is listed just before its unsigned one. */
    return type_with_component(checker->types, type,
                               type->component + scalar_is_signed(component_scalar(type->component)));
}

static QualifiedType resolve_modified(Checker *checker, const Syntax *syntax) {
    const Modifiers orientations = MODIFIER(ROW_MAJOR) | MODIFIER(COLUMN_MAJOR);
    QualifiedType result = resolve_type(checker, syntax->base);
    if (syntax->modifiers & MODIFIER(UNSIGNED))
        result.type = unsigned_type(checker, result.type, syntax->location);
    const Type *element = type_without_arrays(result.type);
    bool is_writable_resource =
        type_is_object(element, BUILTIN_RESOURCE) && element->object->resource.flags & RESOURCE_WRITABLE;
    bool is_shared_record = type_is_object(element, BUILTIN_NODE) && !(syntax->modifiers & MODIFIER(REORDERCOHERENT)) &&
                            element->object->node_flags == (NODE_INPUT | NODE_WRITABLE | NODE_PER_DISPATCH);
    if (syntax->modifiers & (MODIFIER(GLOBALLYCOHERENT) | MODIFIER(REORDERCOHERENT)) && !is_writable_resource &&
        !is_shared_record && element->kind != TYPE_ERROR)
        report_error(checker->context, syntax->location, "only a writable resource can be coherent, not '%s'",
                     name_of(checker, result.type));
    if (syntax->modifiers & orientations) {
        TypeKind kind = type_without_arrays(result.type)->kind;
        if ((syntax->modifiers & orientations) == orientations)
            report_error(checker->context, syntax->location, "a matrix cannot be both row_major and column_major");
        else if (kind != TYPE_MATRIX && kind != TYPE_ERROR && !checker->at.scope->is_in_template)
            report_error(checker->context, syntax->location, "only a matrix can be row_major or column_major");
        result.modifiers &= ~orientations;
    }
    result.modifiers |= syntax->modifiers & ~MODIFIER(UNSIGNED);
    return result;
}

/* Normalized texels and the layout of a matrix make no new type, so they go with the modifiers of what is declared. */
static QualifiedType resolve_builtin_template(Checker *checker, const BuiltinType *builtin, const Syntax *name) {
    QualifiedType result = unqualified(instantiate_builtin(checker, builtin, name));
    if (type_is_texture(result.type) && name->arguments)
        result.modifiers |= resolve_type(checker, name->arguments).modifiers & (MODIFIER(SNORM) | MODIFIER(UNORM));
    const Syntax *layout = result.type->kind == TYPE_MATRIX ? name->arguments : NULL;
    for (int skipped = 0; layout && skipped < 3; skipped++)
        layout = layout->next;
    int64_t order;
    if (layout && check_integer_constant(checker, layout, &order) && order)
        result.modifiers |= order == 1 ? MODIFIER(ROW_MAJOR) : MODIFIER(COLUMN_MAJOR);
    return result;
}

static QualifiedType named_type(Checker *checker, Symbol *symbol, const Syntax *name) {
    if (symbol->hidden_type)
        symbol = symbol->hidden_type;
    if (symbol->kind == SYMBOL_BUILTIN_TEMPLATE)
        return resolve_builtin_template(checker, symbol->builtin, name);
    if (symbol->kind == SYMBOL_TYPE_TEMPLATE)
        return instantiate_type(checker, symbol, name);
    if (symbol->kind != SYMBOL_TYPE)
        return unqualified(FAIL(checker, name->location, "'%s' is not a type", name->name->text)->type);
    if (!name->has_arguments)
        return (QualifiedType){symbol->type, symbol->modifiers};
    /* Inside a template, its bare name is the instance. */
    const Symbol *record = symbol->type->symbol;
    if (record && record->instance && record->instance->origin->name == name->name)
        return instantiate_type(checker, record->instance->origin, name);
    return unqualified(FAIL(checker, name->location, "'%s' is not a template", name->name->text)->type);
}

QualifiedType resolve_type_symbol(Checker *checker, Symbol *symbol, const Syntax *name) {
    QualifiedType result = named_type(checker, symbol, name);
    if (result.type && !result.type->is_complete)
        complete_instance(checker, result.type, name);
    return result;
}

/* `Light Light;` must not stop the next line from declaring another Light. */
Symbol *type_behind(Checker *checker, Symbol *symbol, const Syntax *name) {
    if (symbol_is_type(symbol) || symbol->hidden_type || name->base)
        return symbol;
    for (Scope *scope = symbol->owner->parent; scope; scope = scope->parent) {
        Symbol *outer = find_member(checker, scope, name->name);
        if (outer && (symbol_is_type(outer) || outer->hidden_type || outer->kind == SYMBOL_NAMESPACE))
            return outer;
    }
    return symbol;
}

/* As in C++, `void f(struct S s);` declares an unknown S in the namespace around it. */
static void declare_tagged_struct(Checker *checker, const Syntax *name) {
    Declaration declaration = {.kind = DECLARATION_STRUCT, .name = name->name, .location = name->location};
    Scope *current = checker->at.scope;
    while (checker->at.scope->kind != SCOPE_NAMESPACE)
        checker->at.scope = checker->at.scope->parent;
    check_struct(checker, arena_copy(checker->arena, &declaration, sizeof declaration));
    checker->at.scope = current;
}

static QualifiedType resolve_type_name(Checker *checker, const Syntax *name) {
    if (name->is_tagged && !name->base && !name->has_arguments && !find_visible(checker, name->name))
        declare_tagged_struct(checker, name);
    uint32_t error_count = checker->context->error_count;
    Symbol *symbol = resolve_name(checker, name, "type");
    if (symbol && is_slang(checker) && !require_access(checker, symbol, name->location))
        return unqualified(error_type(checker));
    if (symbol)
        return resolve_type_symbol(checker, type_behind(checker, symbol, name), name);
    NumericName numeric;
    if (checker->context->error_count > error_count && read_numeric_name(name->name->text, &numeric))
        report_note(checker->context, name->location, "16-bit types need -enable-16bit-types");
    return unqualified(error_type(checker));
}

static NEVER_INLINE QualifiedType resolve_by_kind(Checker *checker, const Syntax *syntax) {
    effort_spend(&checker->effort, EFFORT_TO_BUILD, syntax->location);
    switch (syntax->kind) {
    case SYNTAX_NAME: return resolve_type_name(checker, syntax);
    case SYNTAX_TYPE: return resolve_modified(checker, syntax);
    case SYNTAX_SUBSCRIPT: return resolve_subscripts(checker, syntax);
    case SYNTAX_DECLTYPE: return unqualified(unevaluated_type(checker, syntax->left));
    case SYNTAX_ARRAY: {
        QualifiedType result = resolve_type(checker, syntax->left);
        result.type = array_of(checker, result.type, syntax);
        return result;
    }
    default: return unqualified(FAIL(checker, syntax->location, "expected a type")->type);
    }
}

QualifiedType resolve_type(Checker *checker, const Syntax *syntax) {
    if (!is_slang(checker)) {
        bool is_one_word = syntax->kind == SYNTAX_NAME && !syntax->base && !syntax->has_arguments;
        const Symbol *symbol = is_one_word ? find_visible(checker, syntax->name) : NULL;
        return symbol && symbol->kind == SYMBOL_TYPE && !symbol->hidden_type &&
                       (symbol->type->is_complete || symbol->type->kind != TYPE_STRUCT)
                   ? (QualifiedType){symbol->type, symbol->modifiers}
                   : resolve_by_kind(checker, syntax);
    }
    const Type *special = resolve_slang_type(checker, syntax);
    QualifiedType result = special ? unqualified(special) : resolve_by_kind(checker, syntax);
    result.modifiers |= checker->options->is_row_major_by_default ? MODIFIER_PACKED_BY_ROW : 0;
    return result;
}

bool denotes_type(Checker *checker, const Syntax *syntax) {
    if (is_slang(checker))
        return denotes_slang_type(checker, syntax);
    while (syntax->kind == SYNTAX_SUBSCRIPT)
        syntax = syntax->left;
    if (syntax->kind != SYNTAX_NAME)
        return syntax->kind >= SYNTAX_TYPE && syntax->kind <= SYNTAX_DECLTYPE;
    const Symbol *symbol = resolve_name(checker, syntax, "identifier");
    return symbol && symbol_is_type(symbol);
}

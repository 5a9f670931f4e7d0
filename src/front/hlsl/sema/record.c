/* Structs and enumerations. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/rules.h"
#include "front/hlsl/sema/slang/slang.h"

enum { PAST_EVERY_WORD = 64 };

static uint32_t storage_bits(const Type *type) {
    return type->component == COMPONENT_BOOL ? 32 : scalar_bits(component_scalar(type->component));
}

/* In HLSL, only bit-fields of one size share a word. In Slang any do, and it grows to the largest of their types. */
static bool joins_word(Checker *checker, const Type *record, Symbol *field) {
    const Symbol *last = record->fields.count ? ARRAY_LAST(record->fields) : NULL;
    field->word_bits = (uint8_t)storage_bits(field->type);
    if (!last || !last->bit_width)
        return false;
    if (field->ends_word) {
        field->bit_offset = PAST_EVERY_WORD;
        field->word_bits = last->word_bits;
        return true;
    }
    uint32_t free_bit = (uint32_t)last->bit_offset + last->bit_width;
    uint32_t least = last->bit_offset == PAST_EVERY_WORD ? storage_bits(last->type) : last->word_bits;
    uint8_t bits = (uint8_t)(least > field->word_bits ? least : field->word_bits);
    if (last->bit_offset == PAST_EVERY_WORD)
        field->word_bits = bits;
    if (last->ends_word || free_bit + field->bit_width > bits ||
        (!is_slang(checker) && last->word_bits != field->word_bits))
        return false;
    for (uint32_t i = record->fields.count; i-- > 0 && record->fields.items[i]->index == last->index;)
        record->fields.items[i]->word_bits = bits;
    field->word_bits = bits;
    field->bit_offset = (uint8_t)free_bit;
    return true;
}

void add_field(Checker *checker, Type *record, Symbol *field) {
    const Type *type = field->type;
    bool shares_word = field->bit_width && joins_word(checker, record, field);
    field->index = record->fields.count ? ARRAY_LAST(record->fields)->index + !shares_word : 0;
    field->first_leaf = record->leaf_count;
    if (type->leaf_count > LIMIT_TYPE_SCALARS - record->leaf_count)
        report_fatal(checker->context, field->location, "this struct holds more than %d scalars", LIMIT_TYPE_SCALARS);
    if (type->depth >= LIMIT_NESTING)
        report_fatal(checker->context, field->location, "this type nests more than %d levels deep", LIMIT_NESTING);
    record->member_count += type->member_count + 1;
    if (record->member_count > LIMIT_TYPE_MEMBERS)
        report_fatal(checker->context, field->location,
                     "this struct has more than %d members, with those of its members", LIMIT_TYPE_MEMBERS);
    record->leaf_count += field_is_padding(field) ? 0 : type->leaf_count;
    record->depth = type->depth >= record->depth ? type->depth + 1 : record->depth;
    record->holds_object |= type->holds_object;
    record->holds_data |= type->holds_data;
    record->holds_opaque |= type->holds_opaque;
    record->lacks_size |= type->lacks_size;
    ARRAY_PUSH(checker->arena, record->fields, field);
}

static uint8_t check_bit_width(Checker *checker, const Type *record, Symbol *field, const Syntax *syntax) {
    int64_t width;
    const Type *type = field->type;
    if (type->kind == TYPE_ERROR || !check_integer_constant(checker, syntax, &width))
        return 0;
    field->ends_word =
        !width && field->name && is_slang(checker) && record->fields.count && ARRAY_LAST(record->fields)->bit_width;
    width += field->ends_word;
    if (checker->options->hlsl_version < HLSL_2021)
        report_error(checker->context, syntax->location, "bit-fields need HLSL 2021");
    else if ((type->kind != TYPE_SCALAR && type->kind != TYPE_ENUM) || component_is_float(type->component))
        report_error(checker->context, field->location, "a bit-field must be an integer, not '%s'",
                     name_of(checker, type));
    else if (width < (field->name != NULL) || width > storage_bits(type))
        report_error(checker->context, syntax->location, "this bit-field's width must be from 1 to %u",
                     storage_bits(type));
    else
        return (uint8_t)width;
    return 0;
}

/* Slang's struct may hold resources without number, where no struct is left by the time that the code is written. */
static bool may_lack_size(const Checker *checker, const Type *array) {
    return is_slang(checker) && type_is_object(array->element, BUILTIN_RESOURCE) &&
           !target_keeps_names(checker->options->target);
}

void check_field(Checker *checker, Type *record, const Declaration *declaration) {
    QualifiedType qualified = resolve_type(checker, declaration->type);
    Symbol *field = symbol_for(checker, SYMBOL_FIELD, declaration);
    const Type *type = qualified.type;
    if (type->kind == TYPE_AUTO && declaration->value && is_slang(checker))
        check_initializer(checker, &type, declaration->value);
    field->is_flexible = is_slang(checker) && type->kind == TYPE_ARRAY && !type->count && !type->holds_object;
    if (field->is_flexible)
        type = type_array(checker->types, type->element, 1);
    if (record->fields.count && ARRAY_LAST(record->fields)->is_flexible)
        report_error(checker->context, field->location, "no field can follow an array without a size");
    if (!require_complete(checker, type, field->location))
        type = error_type(checker);
    else if (type->kind == TYPE_AUTO ||
             (type->kind == TYPE_STRING && !find_attribute(record->symbol->attributes, ATTRIBUTE_ATTRIBUTE_USAGE)) ||
             (type->kind == TYPE_ARRAY && !type->count && !may_lack_size(checker, type)))
        type = FAIL(checker, field->location, "a field cannot be of type '%s'", name_of(checker, type))->type;
    if (declaration->value && !is_slang(checker))
        report_error(checker->context, declaration->value->location, "a field cannot have an initializer");
    field->type = type;
    /* On a field, `constexpr` only asks that it be known wherever it is read. */
    field->modifiers =
        qualified.modifiers & (qualified.modifiers & MODIFIER(CONSTEXPR) ? ~MODIFIER(CONST) : ~UINT64_C(0));

    field->attributes = check_attributes(checker, declaration->attributes, ON_FIELD, NULL);
    field->bit_width = declaration->bit_width ? check_bit_width(checker, record, field, declaration->bit_width) : 0;
    declare_symbol(checker, field);
    vet_symbol(checker, field);
    if (field->name || field->bit_width)
        add_field(checker, record, field);
    else if (declaration->bit_width && record->fields.count)
        ARRAY_LAST(record->fields)->ends_word = true;
}

/* A field that no name finds, but whose members are the record's own. */
static void embed(Checker *checker, Type *record, const Type *part, Name *name, Location location) {
    Symbol *field = new_symbol(checker, SYMBOL_FIELD, name, location);
    field->type = part;
    field->owner = record->symbol->scope;
    add_field(checker, record, field);
    ARRAY_PUSH(checker->arena, record->symbol->scope->used, part->symbol->scope);
}

static bool names_template_parameter(Checker *checker, const Syntax *syntax) {
    if (syntax->kind == SYNTAX_TYPE)
        return names_template_parameter(checker, syntax->base);
    if (syntax->kind != SYNTAX_NAME)
        return false;
    LIST_EACH (const Syntax, argument, syntax->arguments)
        if (names_template_parameter(checker, argument))
            return true;
    if (syntax->base)
        return names_template_parameter(checker, syntax->base);
    const Symbol *symbol = find_visible(checker, syntax->name);
    return symbol && symbol->owner->kind == SCOPE_ARGUMENTS && (symbol->kind != SYMBOL_TYPE || !symbol->instance);
}

/* An interface only promises methods, so it adds nothing to what is stored. */
void inherit(Checker *checker, Type *record, const Syntax *syntax) {
    const Type *base = resolve_type(checker, syntax).type;
    if (base->kind == TYPE_ERROR || !require_complete(checker, base, syntax->location))
        return;
    vet_base_class(checker, record, base, syntax->location);
    if (base->kind != TYPE_STRUCT) {
        report_error(checker->context, syntax->location, "a struct cannot inherit from '%s'", name_of(checker, base));
    } else if (base->symbol->declaration && base->symbol->declaration->kind == DECLARATION_INTERFACE) {
        return;
    } else if (record->fields.count) {
        report_error(checker->context, syntax->location, "a struct can have only one base that is not an interface");
    } else {
        record->symbol->scope->has_dependent_base =
            checker->at.scope->is_in_template && !is_slang(checker) && names_template_parameter(checker, syntax);
        embed(checker, record, base, NULL, syntax->location);
    }
}

static void check_members(Checker *checker, Type *record, const Declaration *declaration) {
    LIST_EACH (const Syntax, base, declaration->type)
        inherit(checker, record, base);
    LIST_EACH (const Declaration, member, declaration->members) {
        if (member->kind == DECLARATION_VARIABLE && !(member->modifiers & MODIFIER(STATIC)) && !member->is_template)
            check_field(checker, record, member);
        else
            check_declaration(checker, member);
        const Symbol *part = member->is_embedded ? find_declared(checker, checker->at.scope, member->name) : NULL;
        if (part && part->kind == SYMBOL_TYPE)
            embed(checker, record, part->type, member->name, member->location);
    }
    record->is_complete = true;
}

void define_struct(Checker *checker, Symbol *symbol, const Declaration *declaration) {
    if (declaration->is_generic) {
        define_slang_type(checker, symbol, declaration);
        return;
    }
    if (!symbol->type) {
        symbol->type = symbol->record = type_declare(checker->types, TYPE_STRUCT, symbol);
        symbol->scope = new_scope(checker, SCOPE_TYPE, checker->at.scope, symbol);
    }
    symbol->attributes = check_attributes(checker, declaration->attributes, ON_TYPE, symbol->attributes);
    if (!declaration->is_definition)
        return;
    symbol->declaration = declaration;
    symbol->location = declaration->location;
    Environment outer = checker->at;
    SymbolList methods = {0};
    checker->at.scope = symbol->scope;
    checker->at.function = NULL;
    checker->at.methods = outer.methods ? outer.methods : &methods;
    check_members(checker, symbol->record, declaration);
    checker->at = outer;
    /* A method sees the whole of every struct around it. */
    ARRAY_EACH (i, methods)
        check_body(checker, methods.items[i]);
}

/* Whether the source declared it as a type of that kind. It may instead be built in, or another name for one. */
static bool is_declared_as(const Symbol *symbol, TypeKind kind) {
    return symbol && symbol->kind == SYMBOL_TYPE && symbol->type->kind == kind && symbol->type->symbol == symbol &&
           symbol->declaration;
}

void check_struct(Checker *checker, const Declaration *declaration) {
    Symbol *symbol = declaration->path ? resolve_name(checker, declaration->path, "type")
                                       : find_declared(checker, checker->at.scope, declaration->name);
    if (!is_declared_as(symbol, TYPE_STRUCT) || (declaration->is_definition && symbol->declaration->is_definition)) {
        symbol = symbol_for(checker, SYMBOL_TYPE, declaration);
        declare_symbol(checker, symbol);
    }
    define_struct(checker, symbol, declaration);
}

static Component underlying_component(Checker *checker, const Declaration *declaration) {
    const Type *type = declaration->type ? resolve_type(checker, declaration->type).type : error_type(checker);
    if (type->kind == TYPE_SCALAR && !component_is_float(type->component))
        return type->component;
    if (type->kind != TYPE_ERROR && !type_is_interface(type))
        report_error(checker->context, declaration->location, "an enumeration cannot be stored as '%s'",
                     name_of(checker, type));
    return COMPONENT_INT;
}

static void declare_enumerator(Checker *checker, const Declaration *declaration, const Type *type, Number value) {
    Symbol *enumerator = symbol_for(checker, SYMBOL_CONSTANT, declaration);
    enumerator->type = type;
    enumerator->value = number_from_bits(component_scalar(type->component), value);
    declare_symbol(checker, enumerator);
}

void check_enum(Checker *checker, const Declaration *declaration) {
    Symbol *symbol = find_declared(checker, checker->at.scope, declaration->name);
    if (!is_declared_as(symbol, TYPE_ENUM) || symbol->declaration->is_definition) {
        symbol = symbol_for(checker, SYMBOL_TYPE, declaration);
        symbol->type = symbol->record = type_declare(checker->types, TYPE_ENUM, symbol);
        symbol->scope = new_scope(checker, SCOPE_TYPE, checker->at.scope, symbol);
        declare_symbol(checker, symbol);
    }
    Type *type = symbol->record;
    symbol->declaration = declaration;
    type->component = (uint8_t)underlying_component(checker, declaration);
    type->rows = type->columns = type->leaf_count = 1;
    type->holds_data = true;
    Scope *outer = checker->at.scope;
    bool are_flags = is_slang(checker) && has_written_attribute(declaration, "Flags");
    int64_t value = are_flags;
    /* Until it is complete, even a scoped enumeration's values are plain integers. */
    LIST_EACH (const Declaration, enumerator, declaration->members) {
        checker->at.scope = symbol->scope;
        if (enumerator->value)
            check_integer_constant(checker, enumerator->value, &value);
        declare_enumerator(checker, enumerator, type, (Number)value);
        checker->at.scope = outer;
        if (!declaration->is_scoped)
            declare_enumerator(checker, enumerator, type, (Number)value);
        value = (int64_t)(are_flags && value ? (Number)value << 1 : (Number)value + 1);
    }
    type->is_complete = true;
}

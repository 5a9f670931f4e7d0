/* Parts of things: fields, swizzles and subscripts. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/direct3d.h"
#include "front/hlsl/sema/slang/parameters.h"

static Expression *content_of(Checker *checker, Expression *buffer, const Type *type) {
    Expression *content = new_unary(checker, EXPRESSION_CONTENT, type, buffer->location, buffer);
    content->is_writable = buffer->type->object->resource.flags & RESOURCE_WRITABLE;
    return content;
}

Expression *viewed_content(Checker *checker, Expression *object) {
    return type_is_buffer_view(object->type) ? content_of(checker, object, object->type->element) : object;
}

static Expression *own_field(Checker *checker, Expression *object, Symbol *field, Location location) {
    Expression *access = new_unary(checker, EXPRESSION_FIELD, field->type, location, object);
    access->symbol = field;
    access->is_writable = object->is_writable && !(field->modifiers & MODIFIER(CONST));
    return access;
}

Symbol *field_toward(const Type *whole, const Type *part) {
    ARRAY_EACH (i, whole->fields) {
        Symbol *field = whole->fields.items[i];
        const Declaration *declaration = field->type->kind == TYPE_STRUCT ? field->type->symbol->declaration : NULL;
        bool is_base = !i && type_base_class(whole);
        if ((is_base || (declaration && declaration->is_embedded)) &&
            (field->type == part || field_toward(field->type, part)))
            return field;
    }
    return NULL;
}

Expression *as_base_class(Checker *checker, Expression *object, const Type *base) {
    while (!is_error(object) && object->type != base) {
        Symbol *field = field_toward(object->type, base);
        object = field ? own_field(checker, object, field, object->location)
                       : FAIL(checker, object->location, "'%s' is not a base of '%s'", name_of(checker, base),
                              name_of(checker, object->type));
    }
    return object;
}

Expression *field_of(Checker *checker, Expression *object, Symbol *field, Location location) {
    object = as_base_class(checker, object, field->owner->symbol->type);
    return is_error(object) ? object : own_field(checker, object, field, location);
}

Symbol *resolve_member(Checker *checker, const Expression *object, const Syntax *member) {
    const Type *type = object->type;
    if (member->scope) {
        Scope *scope = resolve_qualifier(checker, member->scope);
        if (!scope)
            return NULL;
        if (scope->kind != SCOPE_TYPE || !type_derives_from(type, scope->symbol->type)) {
            report_error(checker->context, member->scope->location, "this is not a base of '%s'",
                         name_of(checker, type));
            return NULL;
        }
        type = scope->symbol->type;
    }
    Symbol *symbol = type->kind == TYPE_STRUCT ? find_member(checker, type->symbol->scope, member->name) : NULL;
    if (!symbol)
        report_error(checker->context, member->location, "'%s' has no member named '%s'", name_of(checker, type),
                     member->name->text);
    if (!symbol && type->kind == TYPE_STRUCT)
        suggest_name(checker, type->symbol->scope, member->name, member->location);
    return symbol;
}

/* These read one element of a swizzle and move the cursor past it. They give its leaf, or -1. */

static int read_vector_element(const char **cursor, const char *swizzle, const Type *type) {
    enum { IS_POSITION = 4, IS_COLOUR = 8, INDEX = 3 };
    static const uint8_t letters[UINT8_MAX + 1] = {
        ['x'] = IS_POSITION, ['y'] = IS_POSITION | 1, ['z'] = IS_POSITION | 2, ['w'] = IS_POSITION | 3,
        ['r'] = IS_COLOUR,   ['g'] = IS_COLOUR | 1,   ['b'] = IS_COLOUR | 2,   ['a'] = IS_COLOUR | 3};
    unsigned letter = letters[(uint8_t) * *cursor];
    ++*cursor;
    bool is_of_first_set = letter & letters[(uint8_t)*swizzle] & (IS_POSITION | IS_COLOUR);
    return is_of_first_set && (letter & INDEX) < type->columns ? (int)(letter & INDEX) : -1;
}

static int read_matrix_element(const char **cursor, const char *swizzle, const Type *type) {
    bool is_from_zero = swizzle[1] == 'm';
    const char *digits = after_prefix(*cursor, is_from_zero ? "_m" : "_");
    if (!digits || !is_digit(digits[0]) || !is_digit(digits[1]))
        return -1;
    *cursor = digits + 2;
    uint32_t row = (uint32_t)(digits[0] - '0') - !is_from_zero, column = (uint32_t)(digits[1] - '0') - !is_from_zero;
    return row < type->rows && column < type->columns ? (int)(row * type->columns + column) : -1;
}

static Expression *check_swizzle(Checker *checker, Expression *whole, const Syntax *member) {
    const Type *type = whole->type;
    const char *text = member->name->text;
    Expression *swizzle = new_unary(checker, EXPRESSION_SWIZZLE, NULL, member->location, whole);
    swizzle->is_writable = whole->is_writable;
    uint32_t count = 0, seen = 0;
    for (const char *cursor = text; *cursor;) {
        int leaf = type->kind == TYPE_MATRIX ? read_matrix_element(&cursor, text, type)
                                             : read_vector_element(&cursor, text, type);
        if (leaf < 0 || type->columns > 4 || count == COUNT_OF(swizzle->leaves))
            return FAIL(checker, member->location, "'%s' is not a valid swizzle of '%s'", text, name_of(checker, type));
        swizzle->leaves[count++] = (uint8_t)leaf;
        swizzle->is_writable &= !(seen >> leaf & 1);
        seen |= 1u << leaf;
    }
    swizzle->type = type_of_length(checker->types, type->component, count);
    return count == 1 && type->kind == TYPE_SCALAR ? whole : swizzle;
}

static bool is_slice(const Type *type, const Name *name) {
    if (!type_is_texture(type) || type->object->resource.shape >= SHAPE_CUBE)
        return false;
    IrResource texture = type->object->resource;
    return texture_has_levels(texture) ? strcmp(name->text, "mips") == 0
                                       : texture.flags & RESOURCE_MULTISAMPLED && strcmp(name->text, "sample") == 0;
}

Expression *check_member(Checker *checker, const Syntax *syntax) {
    return access_member(checker, viewed_content(checker, check_expression(checker, syntax->base)), syntax);
}

Expression *access_member(Checker *checker, Expression *object, const Syntax *syntax) {
    const Type *type = object->type;
    if (is_error(object))
        return object;
    if (type_is_numeric(type))
        return check_swizzle(checker, object, syntax);
    if (is_slice(type, syntax->name))
        return new_binary(checker, EXPRESSION_SLICE, type_simple(checker->types, TYPE_VOID), syntax->location, object,
                          NULL);
    if ((type->kind == TYPE_ARRAY || type_is_patch(type)) && type->count && strcmp(syntax->name->text, "Length") == 0)
        return new_literal(checker, type_scalar(checker->types, COMPONENT_UINT), type->count, syntax->location);
    Symbol *member = resolve_member(checker, object, syntax);
    if (!member)
        return checker->error;
    return member->kind == SYMBOL_FIELD ? field_of(checker, object, member, syntax->location)
                                        : refer_to(checker, member, syntax->location);
}

static Expression *texel_of(Checker *checker, Expression *texture, Expression *coordinate, Expression *layer,
                            Location location) {
    IrResource resource = texture->type->object->resource;
    coordinate = convert(checker, coordinate,
                         type_of_length(checker->types, COMPONENT_UINT, texture_coordinate_count(resource)));
    if (is_error(coordinate))
        return coordinate;
    Expression *texel = new_ternary(checker, EXPRESSION_TEXEL, texture->type->element, location,
                                    (Expression *[]){texture, coordinate, layer});
    texel->is_writable = resource.flags & RESOURCE_WRITABLE;
    return texel;
}

static Expression *element_of(Checker *checker, Expression *whole, Expression *index, Location location) {
    const Type *type = whole->type, *element = type->element;
    uint32_t count = type->count;
    if (type_is_numeric(type)) {
        bool is_matrix = type->kind == TYPE_MATRIX;
        element = is_matrix ? type_vector(checker->types, type->component, type->columns)
                            : type_scalar(checker->types, type->component);
        count = is_matrix ? type->rows : type->columns;
    }
    index = convert_to_index(checker, index);
    if (is_error(index))
        return index;
    /* A template may well hold such an index in a branch that its arguments rule out. */
    if (index->kind == EXPRESSION_LITERAL && count && index->number >= count && !checker->at.template_depth &&
        checker->options->hlsl_version > HLSL_2016)
        return FAIL(checker, index->location, "the index %d is outside '%s'", (int)index->number,
                    name_of(checker, type));
    Expression *access = new_binary(checker, EXPRESSION_INDEX, element, location, whole, index);
    access->is_writable = whole->is_writable;
    return access;
}

static Expression *subscript_object(Checker *checker, Expression *object, Expression *index, Location location) {
    const Type *type = object->type;
    IrResource resource = type->object->resource;
    if (type_is_patch(type))
        return element_of(checker, object, index, location);
    if (type_is_object(type, BUILTIN_NODE))
        return subscript_node(checker, object, index, location);
    if (type_is_object(type, BUILTIN_HEAP))
        return new_unary(checker, EXPRESSION_HEAP_ITEM, builtin_named(checker, "heap element"), location,
                         convert(checker, index, type_scalar(checker->types, COMPONENT_UINT)));
    if (type_is_resource(type, RESOURCE_STRUCTURED_BUFFER) && !(resource.flags & (RESOURCE_APPEND | RESOURCE_CONSUME)))
        return element_of(checker, content_of(checker, object, type_array(checker->types, type->element, 0)),
                          convert(checker, index, type_scalar(checker->types, COMPONENT_UINT)), location);
    if (type_is_texture(type) && (resource.shape != SHAPE_CUBE || resource.flags == RESOURCE_WRITABLE) &&
        resource.shape != SHAPE_SUBPASS)
        return texel_of(checker, object, index, NULL, location);
    return NULL;
}

/* The characters of a literal with the zero after them, which is how shaders that print get at their text. */
static Expression *characters_of(Checker *checker, const Expression *string) {
    const Type *element = type_scalar(checker->types, COMPONENT_INT);
    uint32_t count = (uint32_t)strlen(string->name->text) + 1;
    const Type *type = checked_array_type(checker, element, count, string->location);
    Expression *list = new_expression(checker, EXPRESSION_LIST, type, string->location, count);
    for (uint32_t i = 0; i < count; i++)
        list->operands[i] = new_literal(checker, element, (unsigned char)string->name->text[i], string->location);
    return list;
}

Expression *access_element(Checker *checker, Expression *whole, Expression *index, Location location) {
    Expression *result = NULL;
    TypeKind kind = whole->type->kind;
    if (is_error(whole) || is_error(index))
        return checker->error;
    if (checker->slang && resource_of_handle(checker, whole->type))
        return access_element(checker, through_handle(checker, whole), index, location);
    if (type_is_buffer_view(whole->type))
        return access_element(checker, viewed_content(checker, whole), index, location);
    if (whole->kind == EXPRESSION_STRING)
        return access_element(checker, characters_of(checker, whole), index, location);
    if (whole->kind == EXPRESSION_SLICE && whole->operands[1])
        return texel_of(checker, whole->operands[0], index, whole->operands[1], location);
    if (whole->kind == EXPRESSION_SLICE)
        return new_binary(checker, EXPRESSION_SLICE, whole->type, location, whole->operands[0],
                          convert_to_index(checker, index));
    if (kind == TYPE_ARRAY || kind == TYPE_VECTOR || kind == TYPE_MATRIX)
        result = element_of(checker, without_literal(checker, whole), index, location);
    else if (kind == TYPE_STRUCT)
        result = call_operator(checker, TOKEN_LEFT_BRACKET, location, whole, index);
    else if (kind == TYPE_OBJECT)
        result = subscript_object(checker, whole, index, location);
    return result ? result : FAIL(checker, location, "'%s' cannot be indexed", name_of(checker, whole->type));
}

Expression *check_subscript(Checker *checker, const Syntax *syntax) {
    Expression *whole = check_expression(checker, syntax->left);
    return access_element(checker, whole, check_expression(checker, syntax->right), syntax->location);
}

/* vk::BufferPointer, and the functions that reach memory by its address on the device. */
#include "front/hlsl/sema/intrinsic.h"
#include "front/hlsl/sema/vulkan.h"

enum { RAW_ALIGNMENT = 4 };

bool require_vulkan(Checker *checker, const char *name, Location location) {
    if (checker->options->target != TARGET_SPIRV)
        report_error(checker->context, location, "'%s' needs the SPIR-V target", name);
    return checker->options->target == TARGET_SPIRV;
}

static bool check_alignment(Checker *checker, const Expression *argument, uint32_t *alignment) {
    Number value = 0;
    if (is_error(argument))
        return false;
    bool is_valid = type_is_arithmetic(argument->type) && argument->type->leaf_count == 1 &&
                    component_is_integer(argument->type->component) && evaluate_constant(checker, argument, &value) &&
                    value <= INT32_MAX && !(value & (value - 1));
    if (!is_valid)
        report_error(checker->context, argument->location, "an alignment must be a constant power of two");
    *alignment = (uint32_t)value;
    return is_valid;
}

/* A struct may still be incomplete, as it is where it points to its own kind. */
static bool check_pointee(Checker *checker, const Type *type, Location location) {
    bool is_data = type->kind >= TYPE_SCALAR && !type->holds_object && !type->lacks_size &&
                   (type->is_complete || type->kind == TYPE_STRUCT) && (type->kind != TYPE_ARRAY || type->count);
    if (!is_data && type->kind != TYPE_ERROR)
        report_error(checker->context, location, "memory at an address holds data of a known size, not '%s'",
                     name_of(checker, type));
    return is_data;
}

const Type *pointer_to(Checker *checker, const Type *pointee, MatrixOrder order, uint32_t alignment,
                       Location location) {
    /* In Slang, such a pointer only cannot be followed. */
    if (!(checker->slang && type_has_no_size(pointee)) && !check_pointee(checker, pointee, location))
        return error_type(checker);
    bool is_matrix = type_without_arrays(pointee)->kind == TYPE_MATRIX;
    return type_opaque(checker->types, (Type){.object = builtin_type_named("BufferPointer"),
                                              .element = pointee,
                                              .count = alignment,
                                              .is_starred = checker->slang && !alignment,
                                              .order = is_matrix ? order : ORDER_NONE});
}

const Type *instantiate_buffer_pointer(Checker *checker, const Syntax *name) {
    const Syntax *pointee = name->arguments;
    uint32_t alignment = 0;
    if (!pointee || (pointee->next && pointee->next->next))
        return FAIL(checker, name->location, "'vk::%s' takes a type, and perhaps an alignment, as template arguments",
                    name->name->text)
            ->type;
    if (pointee->next && !check_alignment(checker, check_expression(checker, pointee->next), &alignment))
        return error_type(checker);
    QualifiedType target = resolve_type(checker, pointee);
    return pointer_to(checker, target.type, matrix_order(target.modifiers), alignment, name->location);
}

bool can_convert_pointer(const Type *from, const Type *to, bool is_explicit) {
    if (type_is_buffer_pointer(to))
        return is_explicit && from->kind == TYPE_SCALAR && component_is_integer(from->component);
    return type_is_buffer_pointer(from) && to->kind == TYPE_SCALAR &&
           (to->component == COMPONENT_UINT64 || (is_explicit && !component_is_float(to->component)));
}

Expression *pointee_of(Checker *checker, Expression *pointer, Location location) {
    const Type *pointee = pointer->type->element;
    if (is_error(pointer) || !require_complete(checker, pointee, location) ||
        !check_pointee(checker, pointee, location))
        return checker->error;
    Expression *content = new_unary(checker, EXPRESSION_CONTENT, pointee, location, pointer);
    content->is_writable = true;
    return content;
}

Expression *call_pointer_method(Checker *checker, const Call *call) {
    if (strcmp(call->name->text, "Get") != 0 || call->count || call->callee->has_arguments)
        return FAIL(checker, call->location, "the only method of '%s' is 'Get()'",
                    name_of(checker, call->object->type));
    return pointee_of(checker, call->object, call->location);
}

static Expression *cast_pointer(Checker *checker, const Intrinsic *row, const Call *call) {
    const Type *to = instantiate_buffer_pointer(checker, call->callee);
    if (to->kind == TYPE_ERROR)
        return checker->error;
    if (call->count != 1 || !type_is_buffer_pointer(call->arguments[0]->type))
        return FAIL(checker, call->location, "'%s' takes one vk::BufferPointer", row->name);
    const Type *from = call->arguments[0]->type;
    if (row->immediate == VULKAN_STATIC_CAST && !type_derives_from(from->element, to->element))
        return FAIL(checker, call->location, "'%s' is not a base class of '%s'", name_of(checker, to->element),
                    name_of(checker, from->element));
    if (from->count && to->count > from->count)
        return FAIL(checker, call->location, "a cast cannot raise a pointer's alignment from %u to %u", from->count,
                    to->count);
    return new_unary(checker, EXPRESSION_CONVERT, to, call->location, call->arguments[0]);
}

/* A raw access is one through a pointer that is made on the spot. `count` arguments come before the alignment. */
static Expression *raw_content(Checker *checker, const Intrinsic *row, const Call *call, const Type *unstated,
                               uint32_t count) {
    const Syntax *written = call->callee->arguments;
    uint32_t alignment = RAW_ALIGNMENT;
    if (call->count < count || call->count > count + 1 || (written && written->next))
        return FAIL(checker, call->location, "'%s' takes an address, %sand perhaps an alignment", row->name,
                    count > 1 ? "a value, " : "");
    if (call->count > count && !check_alignment(checker, call->arguments[count], &alignment))
        return checker->error;
    Modifiers order = checker->options->is_row_major_by_default ? MODIFIER_PACKED_BY_ROW : 0;
    const Type *pointee = written ? resolve_type(checker, written).type : unstated;
    const Type *pointer = pointer_to(checker, pointee, matrix_order(order), alignment, call->location);

    Expression *address = convert(checker, call->arguments[0], type_scalar(checker->types, COMPONENT_UINT64));
    return pointee_of(checker, cast(checker, address, pointer), call->location);
}

static Expression *load_raw(Checker *checker, const Intrinsic *row, const Call *call) {
    Expression *content = raw_content(checker, row, call, type_scalar(checker->types, COMPONENT_UINT), 1);
    /* It is a value, which a later write to the memory does not change. */
    return is_error(content) ? content : new_unary(checker, EXPRESSION_CONVERT, content->type, call->location, content);
}

static Expression *store_raw(Checker *checker, const Intrinsic *row, const Call *call) {
    Expression *value = call->count > 1 ? call->arguments[1] : checker->error;
    if (!call->callee->arguments)
        value = without_literal(checker, viewed_content(checker, value));
    Expression *content = raw_content(checker, row, call, value->type, 2);
    if (is_error(content) || is_error(value = convert(checker, value, content->type)))
        return checker->error;
    Expression *store = new_binary(checker, EXPRESSION_INTRINSIC, type_simple(checker->types, TYPE_VOID),
                                   call->location, content, value);
    store->intrinsic = row;
    note_effect(checker);
    return store;
}

Expression *call_vulkan_function(Checker *checker, const Intrinsic *row, const Call *call) {
    if (!require_vulkan(checker, row->name, call->location))
        return checker->error;
    switch (row->immediate) {
    case VULKAN_RAW_LOAD: return load_raw(checker, row, call);
    case VULKAN_RAW_STORE: return store_raw(checker, row, call);
    case VULKAN_STATIC_CAST:
    case VULKAN_REINTERPRET_CAST: return cast_pointer(checker, row, call);
    default: return call_execution_mode(checker, row, call);
    }
}

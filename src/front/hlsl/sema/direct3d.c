/* Hit objects and linear algebra: their types, and what the table of intrinsics cannot say of their calls. */
#include "front/hlsl/sema/direct3d.h"

#include "front/hlsl/sema/intrinsic.h"
#include "ir/linear_algebra.h"

static bool require_model(Checker *checker, uint32_t minor, const char *subject, Location location) {
    if (checker->options->shader_model < SHADER_MODEL(6, minor))
        report_error(checker->context, location, "'%s' needs shader model 6.%u", subject, minor);
    return checker->options->shader_model >= SHADER_MODEL(6, minor);
}

bool holds_long_vector(const Type *type) {
    type = type_without_arrays(type);
    for (uint32_t i = 0; type->leaf_count > 4 && i < type->fields.count; i++)
        if (holds_long_vector(type->fields.items[i]->type))
            return true;
    return type->kind == TYPE_VECTOR && type->columns > 4;
}

bool require_plain_data(Checker *checker, const Type *type, Location location, const char *role) {
    const char *fault = type->holds_object        ? "an object"
                        : holds_long_vector(type) ? "a vector of more than 4 components"
                                                  : NULL;
    if (fault)
        report_error(checker->context, location, "%s cannot be of type '%s', which is or holds %s", role,
                     name_of(checker, type), fault);
    return !fault;
}

static bool holds_intangible(const Type *type) {
    type = type_without_arrays(type);
    for (uint32_t i = 0; type->holds_object && i < type->fields.count; i++)
        if (holds_intangible(type->fields.items[i]->type))
            return true;
    return type_is_object(type, BUILTIN_HIT_OBJECT) || type_is_object(type, BUILTIN_ALGEBRA_MATRIX);
}

void require_external_type(Checker *checker, const Type *type, Location location, const char *role) {
    if (checker->options->shader_model >= SHADER_MODEL(6, 9) && (holds_long_vector(type) || holds_intangible(type)))
        require_plain_data(checker, type, location, role);
}

static void check_stage_signature(Checker *checker, const Symbol *function) {
    ARRAY_EACH (i, function->function->parameters) {
        const Symbol *parameter = function->function->parameters.items[i];
        require_external_type(checker, parameter->type, parameter->location, "a shader's parameter");
    }
    require_external_type(checker, function->type, function->location, "a shader's result");
}

void check_stage_types(Checker *checker, const Symbol *function) {
    const char *entry = checker->options->entry;
    if (checker->options->shader_model < SHADER_MODEL(6, 9) ||
        !(entry ? strcmp(entry, function->name->text) == 0
                : find_attribute(function->attributes, ATTRIBUTE_SHADER) != NULL))
        return;
    const Attribute *patch = find_attribute(function->attributes, ATTRIBUTE_PATCH_FUNCTION);
    const Symbol *patch_function = patch ? find_visible(checker, patch->text) : NULL;
    if (patch_function && patch_function->kind == SYMBOL_FUNCTION)
        check_stage_signature(checker, patch_function);
    check_stage_signature(checker, function);
}

static bool read_matrix_argument(Checker *checker, const Syntax *argument, uint32_t place, uint32_t *number) {
    static const struct {
        const char *role;
        int64_t least, greatest;
    } ranges[] = {{"component type", 0, ENCODING_COUNT - 1},
                  {"number of rows", 1, INT32_MAX},
                  {"number of columns", 1, INT32_MAX},
                  {"use", 0, MATRIX_RESULT},
                  {"scope", 0, 2}};
    int64_t value;
    if (!check_integer_constant(checker, argument, &value))
        return false;
    *number = (uint32_t)value;
    if (value >= ranges[place].least && value <= ranges[place].greatest)
        return true;
    report_error(checker->context, argument->location, "%lld is not a valid %s for a matrix", (long long)value,
                 ranges[place].role);
    return false;
}

const Type *instantiate_algebra_matrix(Checker *checker, const BuiltinType *builtin, const Syntax *name) {
    uint32_t numbers[5] = {0}, count = 0;
    LIST_EACH (const Syntax, argument, name->arguments) {
        if (count < COUNT_OF(numbers) && !read_matrix_argument(checker, argument, count, &numbers[count]))
            return error_type(checker);
        count++;
    }
    if (name->has_arguments && count != COUNT_OF(numbers))
        return FAIL(checker, name->location, "a matrix has a component type, rows, columns, a use and a scope")->type;
    return type_object_like(checker->types, (Type){.object = builtin,
                                                   .rows = numbers[1],
                                                   .columns = numbers[2],
                                                   .count = numbers[0] | numbers[3] << 8 | numbers[4] << 16});
}

static Symbol *builtin_symbol(Checker *checker, const char *name) {
    return find_member(checker, checker->builtin_scope, name_from(&checker->context->names, name));
}

Scope *hit_object_scope(Checker *checker) {
    return builtin_symbol(checker, "dx::HitObject")->scope;
}

Expression *new_hit_object(Checker *checker, const Call *call) {
    IntrinsicMatch match = match_intrinsic(checker, find_intrinsic("dx::HitObject::MakeNop"), call);
    return call_intrinsic(checker, &match, call);
}

Expression *call_static_hit_method(Checker *checker, const Call *call) {
    const Symbol *method =
        type_is_object(call->object->type, BUILTIN_HIT_OBJECT) && call->object->kind == EXPRESSION_VARIABLE
            ? find_member(checker, hit_object_scope(checker), call->name)
            : NULL;
    if (!method || method->kind != SYMBOL_INTRINSIC)
        return NULL;
    Call plain = *call;
    plain.object = NULL;
    IntrinsicMatch match = match_intrinsic(checker, method->intrinsic, &plain);
    return match.row ? call_intrinsic(checker, &match, &plain) : report_no_match(checker, &plain, NULL);
}

Symbol *find_direct3d_function(Checker *checker, Name *name) {
    for (const Scope *scope = checker->at.scope; scope; scope = scope->parent)
        ARRAY_EACH (i, scope->used)
            if (scope->used.items[i]->symbol && strcmp(scope->used.items[i]->symbol->name->text, "dx") == 0)
                return find_member(checker, builtin_symbol(checker, "dx")->scope, name);
    return NULL;
}

/* Slang's other targets have no shader model, and pass any data. */
static bool has_slang_rules(const Checker *checker) {
    return is_slang(checker) && !target_is_direct3d(checker->options->target);
}

static bool check_payload(Checker *checker, const Expression *payload, const char *role) {
    if (payload->type->kind == TYPE_STRUCT || has_slang_rules(checker))
        return require_plain_data(checker, payload->type, payload->location, role);
    report_error(checker->context, payload->location, "%s must be a struct", role);
    return false;
}

static bool check_hit_call(Checker *checker, const Expression *call) {
    const Expression *last = call->count ? call->operands[call->count - 1] : call;
    switch (call->intrinsic->op) {
    case IR_HIT_TRACE:
    case IR_HIT_INVOKE: return check_payload(checker, last, "a payload");
    case IR_HIT_ATTRIBUTES: return check_payload(checker, last, "a hit's attributes");
    case IR_HIT_WITH_SHADER_INDEX:
        return place_root(call->operands[0])->kind > EXPRESSION_TEXEL || require_writable(checker, call->operands[0]);
    case IR_HIT_FROM_QUERY:
        if (type_is_object(call->operands[0]->type, BUILTIN_RAY_QUERY))
            return call->count == 1 || check_payload(checker, last, "a hit's attributes");
        report_error(checker->context, call->operands[0]->location, "expected a RayQuery");
        return false;
    default: return true;
    }
}

/* What the argument must be, by its letter in the table below, or NULL if it is that. */
static const char *algebra_fault(const Expression *argument, char letter) {
    const Type *type = argument->type;
    const Expression *root = place_root(argument);
    switch (letter) {
    case 'm': return type_is_object(type, BUILTIN_ALGEBRA_MATRIX) && type->rows ? NULL : "a linear algebra matrix";
    case 's': return type->kind == TYPE_SCALAR && type->component != COMPONENT_BOOL ? NULL : "a number";
    case 'v':
        return (type->kind == TYPE_VECTOR || type->kind == TYPE_SCALAR) && type->component != COMPONENT_BOOL
                   ? NULL
                   : "a vector of numbers";
    case 'r': return type_is_resource(type, RESOURCE_BYTE_BUFFER) ? NULL : "a byte address buffer";
    case 'w':
        return type_is_resource(type, RESOURCE_BYTE_BUFFER) && type->object->resource.flags & RESOURCE_WRITABLE
                   ? NULL
                   : "an RWByteAddressBuffer";
    case 'g':
        return type->kind == TYPE_ARRAY && (type->element->kind == TYPE_SCALAR || type->element->kind == TYPE_VECTOR) &&
                       root->kind == EXPRESSION_VARIABLE && root->symbol->modifiers & MODIFIER(GROUPSHARED)
                   ? NULL
                   : "a groupshared array of scalars or vectors";
    default: return NULL;
    }
}

static bool check_algebra_call(Checker *checker, const Expression *call) {
    /* clang-format off */
    static const char *const letters[ALGEBRA_COUNT] = {
        [ALGEBRA_MULTIPLY_ADD] = "mmmm", [ALGEBRA_FILL] = "ms", [ALGEBRA_CONVERT] = "mm", [ALGEBRA_LOAD] = "mr",
        [ALGEBRA_LOAD_SHARED] = "mg", [ALGEBRA_LENGTH] = "m", [ALGEBRA_COORDINATE] = "m", [ALGEBRA_GET] = "sm",
        [ALGEBRA_SET] = "mm-s", [ALGEBRA_STORE] = "mw", [ALGEBRA_STORE_SHARED] = "mg", [ALGEBRA_ACCUMULATOR_USE] = "",
        [ALGEBRA_MULTIPLY] = "mmm", [ALGEBRA_ADD] = "mmm", [ALGEBRA_TRANSFORM] = "vm-v",
        [ALGEBRA_TRANSFORM_ADD] = "vm-v-v", [ALGEBRA_ACCUMULATE] = "mw", [ALGEBRA_ACCUMULATE_SHARED] = "mg",
        [ALGEBRA_OUTER_PRODUCT] = "mvv", [ALGEBRA_CONVERT_VECTOR] = "vv", [ALGEBRA_ACCUMULATE_VECTOR] = "w--v"};
    /* clang-format on */
    const char *wanted = letters[call->intrinsic->immediate];
    for (uint32_t i = 0; wanted[i]; i++) {
        const char *fault = algebra_fault(call->operands[i], wanted[i]);
        if (fault) {
            report_error(checker->context, call->location, "argument %u of '%s' must be %s, not '%s'", i + 1,
                         call->intrinsic->name, fault, name_of(checker, call->operands[i]->type));
            return false;
        }
    }
    return true;
}

Expression *finish_direct3d_call(Checker *checker, Expression *call, uint32_t minor) {
    const Intrinsic *row = call->intrinsic;
    if (has_slang_rules(checker) && row->op != IR_LINEAR_ALGEBRA)
        return check_hit_call(checker, call) ? call : checker->error;
    if (!require_model(checker, minor, row->name, call->location))
        return checker->error;
    return (row->op == IR_LINEAR_ALGEBRA ? check_algebra_call : check_hit_call)(checker, call) ? call : checker->error;
}

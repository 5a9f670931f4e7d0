/* Subobjects: globals of a ray tracing library that describe the pipeline that it will be part of. They look like
 * variables with an initializer list, but no code can name them. */
#include "front/hlsl/sema/checker.h"

/* SUBOBJECT_KIND_COUNT for any other type, and where the source has its own of that name. */
static SubobjectKind kind_named(Checker *checker, const Syntax *type) {
    while (type->kind == SYNTAX_TYPE)
        type = type->base;
    if (type->kind != SYNTAX_NAME || type->base)
        return SUBOBJECT_KIND_COUNT;
    SubobjectKind kind = 0;
    while (kind < SUBOBJECT_KIND_COUNT && (*ir_subobject_info[kind].type_name != *type->name->text ||
                                           strcmp(ir_subobject_info[kind].type_name, type->name->text) != 0))
        kind++;
    return kind < SUBOBJECT_KIND_COUNT && !find_visible(checker, type->name) ? kind : SUBOBJECT_KIND_COUNT;
}

static void check_string_member(Checker *checker, const Syntax *syntax, IrString *string) {
    const Expression *value = known_value(check_expression(checker, syntax));
    if (value->kind == EXPRESSION_STRING)
        *string = (IrString){value->name->text, value->location};
    else if (value->kind != EXPRESSION_ERROR)
        report_error(checker->context, syntax->location, "expected a string");
}

static void check_number_member(Checker *checker, const Syntax *syntax, uint32_t allowed_bits, uint32_t *value) {
    Number number;
    if (!check_constant(checker, syntax, type_scalar(checker->types, COMPONENT_UINT), &number))
        return;
    *value = (uint32_t)number;
    if (*value & ~allowed_bits)
        report_error(checker->context, syntax->location, "unknown flags 0x%X", *value & ~allowed_bits);
}

static void check_members(Checker *checker, const Declaration *declaration, IrSubobject *subobject) {
    enum { STATE_FLAGS = 0x7, PIPELINE_FLAGS = 0x700 };
    const char *members = ir_subobject_info[subobject->kind].members;
    const Syntax *member = declaration->value;
    if (member && member->kind == SYNTAX_LIST)
        member = member->arguments;
    uint32_t place = 0;
    for (; member && members[place]; member = member->next, place++) {
        uint32_t allowed_bits = subobject->kind == SUBOBJECT_STATE_CONFIGURATION ? STATE_FLAGS
                                : subobject->kind == SUBOBJECT_PIPELINE_CONFIGURATION_WITH_FLAGS && place
                                    ? PIPELINE_FLAGS
                                    : UINT32_MAX;
        if (members[place] == 's')
            check_string_member(checker, member, &subobject->strings[place]);
        else
            check_number_member(checker, member, allowed_bits, &subobject->numbers[place]);
    }
    if (member || members[place])
        report_error(checker->context, declaration->location, "a %s is initialized with a list of %zu %s%s",
                     ir_subobject_info[subobject->kind].type_name, strlen(members),
                     *members == 's' ? "string" : "number", members[1] ? "s" : "");
}

bool check_subobject(Checker *checker, const Declaration *declaration) {
    IrSubobject subobject = {.kind = kind_named(checker, declaration->type), .name = declaration->name};
    if (subobject.kind == SUBOBJECT_KIND_COUNT)
        return false;
    if (checker->at.scope->kind != SCOPE_NAMESPACE)
        report_error(checker->context, declaration->location, "a subobject can be declared only at global scope");
    ARRAY_EACH (i, checker->program->subobjects)
        if (checker->program->subobjects.items[i].name == subobject.name)
            report_error(checker->context, declaration->location, "redefinition of '%s'", subobject.name->text);
    check_members(checker, declaration, &subobject);
    ARRAY_PUSH(&checker->context->arena, checker->program->subobjects, subobject);
    return true;
}

/* Elements, members and components, of values and of references. */
#include "front/wgsl/sema/checker.h"

/* Checks the base, and returns the type that is accessed. Through a pointer, the access is a reference too. */
static const Type *check_base(Checker *checker, Expression *access) {
    Expression *base = access->operands[0];
    wgsl_check_expression(checker, base);
    bool is_pointer = base->type->kind == TYPE_POINTER;
    access->space = is_pointer ? base->type->space : base->space;
    access->access = is_pointer ? base->type->access : base->access;
    return pointee_of(base->type);
}

static void note_indexed_value(const Expression *base) {
    while (base->kind == EXPRESSION_INDEX || base->kind == EXPRESSION_MEMBER)
        base = base->operands[0];
    if (base->kind == EXPRESSION_NAME)
        base->symbol->is_indexed = true;
}

void wgsl_check_index(Checker *checker, Expression *access) {
    const Type *type = check_base(checker, access);
    Expression *base = access->operands[0], *index = access->operands[1];
    if (type->kind < TYPE_VECTOR || type->kind > TYPE_ARRAY)
        REFUSE(checker, access->location, "'%s' cannot be indexed", spelled(checker, type));
    if (!is_integer_scalar(wgsl_check_value(checker, index)))
        REFUSE(checker, index->location, "an index must be an integer, not '%s'", spelled(checker, index->type));
    wgsl_make_concrete(checker, index);
    if (!is_constant(index) && !access->space) {
        type = wgsl_make_concrete(checker, base);
        if (type->kind != TYPE_VECTOR)
            note_indexed_value(base);
    }
    access->type = type->element;
    wgsl_finish_expression(checker, access, PHASE_CONSTANT);
}

static void check_swizzle(Checker *checker, Expression *access, const Type *vector) {
    const Name *name = access->name;
    const char *letters = strchr("rgba", name->text[0]) ? "rgba" : "xyzw";
    Expression *base = access->operands[0];
    /* Components of a swizzled reference are components of the vector in memory. */
    bool is_view = base->kind == EXPRESSION_SWIZZLE && base->space;
    for (uint32_t i = 0; i < name->length; i++) {
        const char *letter = memchr(letters, name->text[i], vector->count);
        if (!letter || i == 4)
            REFUSE(checker, access->location, "'%s' has no components '%s'", spelled(checker, vector), name->text);
        uint32_t component = (uint32_t)(letter - letters);
        access->operation |= (is_view ? swizzle_component(base, component) : component) << 2 * i;
    }
    if (is_view)
        access->operands[0] = base->operands[0];
    if (name->length > 1)
        access->kind = EXPRESSION_SWIZZLE;
    access->type = vector_of(checker, vector->scalar, name->length);
}

/* The number of members, if it is none of them. */
static uint32_t member_index(Checker *checker, const Type *type, const Name *name) {
    enum { MOST_SEARCHED = 32 };
    if (type->count <= MOST_SEARCHED) {
        uint32_t index = 0;
        while (index < type->count && type->members[index]->name != name)
            index++;
        return index;
    }
    Map *table = map_get(&checker->member_tables, (uintptr_t)type);
    if (!table) {
        map_put(checker->arena, &checker->member_tables, (uintptr_t)type, table = NEW(checker->arena, Map));
        for (uint32_t i = 0; i < type->count; i++)
            map_put(checker->arena, table, (uintptr_t)type->members[i]->name, (void *)&type->members[i]);
    }
    Symbol *const *place = map_get(table, (uintptr_t)name);
    return place ? (uint32_t)(place - type->members) : type->count;
}

void wgsl_check_member(Checker *checker, Expression *access) {
    const Type *type = check_base(checker, access);
    if (type->kind == TYPE_VECTOR) {
        check_swizzle(checker, access, type);
    } else {
        if (type->kind == TYPE_STRUCT)
            access->operation = member_index(checker, type, access->name);
        if (type->kind != TYPE_STRUCT || access->operation == type->count)
            REFUSE(checker, access->location, "'%s' has no member '%s'", spelled(checker, type), access->name->text);
        access->type = type->members[access->operation]->type;
    }
    wgsl_finish_expression(checker, access, PHASE_CONSTANT);
}

/* Putting composites together and taking them apart. */
#include "ir/fold_parts.h"

/* How far a component is followed back, so that long chains of updates to one vector stay linear. */
enum { LONGEST_TRACE = 16 };

/* Where a member comes from. At least one of `value` and `composite` is known. */
typedef struct Member {
    IrValue *value;
    IrValue *composite;
    uint32_t index;
} Member;

static Member member_from_value(IrValue *value) {
    if (value->op == IR_EXTRACT)
        return (Member){value, value->operands[0], (uint32_t)value->immediate};
    return (Member){.value = value};
}

static Member shuffled_member(IrValue *const *vectors, uint64_t picks, uint32_t index) {
    uint32_t pick = (uint8_t)(picks >> 8 * index), split = vectors[0]->type->count;
    return pick < split ? (Member){NULL, vectors[0], pick} : (Member){NULL, vectors[1], pick - split};
}

static Member trace_member(IrModule *module, Member start) {
    Member member = start;
    for (uint32_t step = 0; step < LONGEST_TRACE || member.composite->type->holds_resource; step++) {
        IrValue *composite = member.composite;
        const IrType *type = ir_type_member(composite->type, member.index);
        switch (composite->op) {
        case IR_CONSTANT:
        case IR_CONSTRUCT: return member_from_value(composite->operands[member.index]);
        case IR_ZERO: return member_from_value(ir_zero(module, type));
        case IR_UNDEFINED: return member_from_value(ir_undefined(module, type));
        case IR_SHUFFLE: member = shuffled_member(composite->operands, composite->immediate, member.index); break;
        case IR_INSERT:
            if (composite->immediate == member.index)
                return member_from_value(composite->operands[1]);
            member.composite = composite->operands[0];
            break;
        default: return member;
        }
    }
    return start;
}

static IrValue *fold_extract(IrBuilder *builder, IrValue *composite, uint32_t index) {
    if (composite->op == IR_PRECISE || composite->op == IR_NON_UNIFORM)
        return ir_unary(builder, composite->op, ir_extract(builder, composite->operands[0], index));
    Member member = trace_member(builder->module, (Member){NULL, composite, index});
    if (member.value || member.composite == composite)
        return member.value;
    return ir_extract(builder, member.composite, member.index);
}

static bool is_undefined(Member member) {
    return member.value && member.value->op == IR_UNDEFINED;
}

static bool is_constant(Member member) {
    return member.value && member.value->op == IR_CONSTANT;
}

static bool is_short_vector(const IrType *type) {
    return type->kind == IR_TYPE_VECTOR && type->count <= FEW_MEMBERS;
}

/* The vector that holds the members that are constants, each in its own place. NULL if there are none. */
static IrValue *pool_constants(IrModule *module, const IrType *type, const Member *members) {
    IrValue *components[FEW_MEMBERS], *filler = NULL;
    for (uint32_t i = 0; i < type->count; i++)
        filler = is_constant(members[i]) ? members[i].value : filler;
    for (uint32_t i = 0; i < type->count; i++)
        components[i] = is_constant(members[i]) ? members[i].value : filler;
    return filler ? ir_constant_composite(module, type, components) : NULL;
}

/* A shuffle that gives these components, if they come from two vectors at most. */
static IrValue *build_shuffle(IrBuilder *builder, const IrType *type, const Member *members) {
    IrValue *vectors[2] = {0};
    uint32_t sides[FEW_MEMBERS] = {0};
    for (uint32_t i = 0; i < type->count; i++) {
        IrValue *vector = members[i].composite;
        if (is_undefined(members[i]) || is_constant(members[i]))
            continue;
        sides[i] = vectors[0] && vectors[0] != vector;
        if (!vector || !is_short_vector(vector->type) || (vectors[sides[i]] && vectors[sides[i]] != vector))
            return NULL;
        vectors[sides[i]] = vector;
    }
    if (!vectors[0])
        return NULL;
    for (uint32_t i = 0; vectors[1] && i < type->count; i++)
        if (is_constant(members[i]))
            return NULL;
    if (!vectors[1])
        vectors[1] = pool_constants(builder->module, type, members);
    uint64_t picks = 0, split = vectors[0]->type->count;
    for (uint32_t i = 0; i < type->count; i++) {
        uint64_t pick = is_undefined(members[i])  ? i % split
                        : is_constant(members[i]) ? split + i
                                                  : sides[i] * split + members[i].index;
        picks |= pick << 8 * i;
    }
    return IR_BUILD(builder, IR_SHUFFLE, type, picks, vectors[0], vectors[1] ? vectors[1] : vectors[0]);
}

/* One instruction at most that gives these members of a short composite, or NULL. */
static IrValue *assemble(IrBuilder *builder, const IrType *type, const Member *members) {
    IrValue *values[FEW_MEMBERS];
    for (uint32_t i = 0; i < type->count; i++) {
        values[i] = members[i].value;
        if (!values[i])
            return type->kind == IR_TYPE_VECTOR ? build_shuffle(builder, type, members) : NULL;
    }
    return ir_construct(builder, type, values);
}

static IrValue *fold_shuffle(IrBuilder *builder, const IrOperation *operation) {
    const IrType *type = operation->type;
    Member members[FEW_MEMBERS];
    IrValue *whole = shuffled_member(operation->operands, operation->immediate, 0).composite;
    bool is_whole = whole->type == type, has_moved = false, is_known = true;
    for (uint32_t i = 0; i < type->count; i++) {
        Member direct = shuffled_member(operation->operands, operation->immediate, i);
        members[i] = trace_member(builder->module, direct);
        is_whole &= direct.composite == whole && direct.index == i;
        has_moved |= direct.composite->op != IR_CONSTANT && members[i].composite != direct.composite;
        is_known &= members[i].value != NULL;
    }
    return is_whole ? whole : has_moved || is_known ? assemble(builder, type, members) : NULL;
}

/* The composite whose members these are, in order, or NULL. */
static IrValue *find_whole(const IrType *type, IrValue *const *values) {
    IrValue *whole = member_from_value(values[0]).composite;
    for (uint32_t i = 0; whole && i < type->count; i++)
        if (values[i]->op != IR_EXTRACT || values[i]->operands[0] != whole || values[i]->immediate != i)
            return NULL;
    return whole && whole->type == type ? whole : NULL;
}

static IrValue *fold_construct(IrBuilder *builder, const IrType *type, IrValue *const *values) {
    uint32_t constants = 0, undefined = 0, extracts = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        constants += ir_is_constant(values[i]);
        undefined += values[i]->op == IR_UNDEFINED;
        extracts += values[i]->op == IR_EXTRACT;
    }
    if (constants == type->count)
        return ir_constant_composite(builder->module, type, values);
    if (undefined == type->count)
        return ir_undefined(builder->module, type);
    if (!is_short_vector(type))
        return find_whole(type, values);
    if (extracts < 2)
        return NULL;
    Member members[FEW_MEMBERS];
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = member_from_value(values[i]);
    return build_shuffle(builder, type, members);
}

static IrValue *fold_insert(IrBuilder *builder, IrValue *composite, uint32_t index, IrValue *value) {
    const IrType *type = composite->type;
    Member inserted = member_from_value(value);
    if (inserted.composite == composite && inserted.index == index)
        return composite;
    if (composite->op == IR_INSERT && composite->immediate == index)
        return ir_insert(builder, composite->operands[0], index, value);
    if (type->count > FEW_MEMBERS)
        return NULL;
    Member members[FEW_MEMBERS] = {{0}};
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = i == index ? inserted : trace_member(builder->module, (Member){NULL, composite, i});
    /* A shuffle with a constant would need a new constant vector, and be no shorter. */
    bool is_plain = is_constant(inserted) && !members[!index].value && members[!index].composite == composite;
    return is_plain ? NULL : assemble(builder, type, members);
}

static IrValue *fold_dynamic(IrBuilder *builder, const IrOperation *operation) {
    IrValue *vector = operation->operands[0], *index = operation->operands[1];
    if (index->op != IR_CONSTANT)
        return NULL;
    bool extracts = operation->op == IR_EXTRACT_DYNAMIC;
    if (index->number >= vector->type->count)
        return extracts ? ir_undefined(builder->module, operation->type) : vector;
    return extracts ? ir_extract(builder, vector, (uint32_t)index->number)
                    : ir_insert(builder, vector, (uint32_t)index->number, operation->operands[2]);
}

IrValue *fold_composites(IrBuilder *builder, const IrOperation *operation) {
    IrValue *const *operands = operation->operands;
    switch (operation->op) {
    case IR_CONSTRUCT: return fold_construct(builder, operation->type, operands);
    case IR_EXTRACT: return fold_extract(builder, operands[0], (uint32_t)operation->immediate);
    case IR_INSERT: return fold_insert(builder, operands[0], (uint32_t)operation->immediate, operands[1]);
    case IR_SHUFFLE: return fold_shuffle(builder, operation);
    default: return fold_dynamic(builder, operation);
    }
}

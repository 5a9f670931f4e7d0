/* Each hit object gets a variable of its own, but for those that control instructions pass on. These share one, so that
 * a branch has nothing to copy. The value of a hit object is a LOAD from its place, which is dead unless the shared
 * place is overwritten while that value is still needed. */
#include "pass/legalize/hit_objects.h"

#include "ir/rewrite.h"
#include "ir/walk.h"

/* What the shared place held as a control instruction began. */
typedef struct Entry {
    IrValue *held;
    uint32_t write_count;
} Entry;

typedef struct Placer {
    HitPlaces target;
    IrBuilder *builder;
    Arena *scratch;
    Map sharers;    /* The instructions whose result goes to the shared place. */
    Map own_places; /* By the value. */
    Array(Entry) entries;
    IrValue *shared, *held; /* `held` is NULL if it is not known. */
    uint32_t write_count;
    bool has_complained;
} Placer;

static bool is_hit(const IrValue *value) {
    return value->type->kind == IR_TYPE_HIT_OBJECT;
}

static bool holds_hit(const IrType *type) {
    return (type->kind == IR_TYPE_POINTER ? type->element : type)->holds_hit_object;
}

bool touches_hit_object(const IrValue *instruction) {
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (holds_hit(instruction->operands[i]->type))
            return true;
    return holds_hit(instruction->type);
}

static IrValue **first_hit(IrValue **values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (is_hit(values[i]))
            return &values[i];
    return NULL;
}

static bool passes_values_on(const IrValue *instruction) {
    return ir_has_trait(instruction, IR_TRAIT_CONTROL) || ir_is_jump(instruction);
}

static bool empties_place(const Placer *placer, const IrValue *instruction) {
    return placer->target.has_only_one && (instruction->op == IR_TRACE_RAY || instruction->op == IR_HIT_INVOKE);
}

static void find_sharer(void *state, IrValue *instruction) {
    Placer *placer = state;
    IrValue **hit = first_hit(instruction->operands, instruction->operand_count);
    if (hit && (passes_values_on(instruction) || instruction->op == IR_HIT_WITH_SHADER_INDEX))
        map_put(placer->scratch, &placer->sharers, (uintptr_t)((*hit)->op == IR_EXTRACT ? (*hit)->operands[0] : *hit),
                placer);
}

static void note_copy(Placer *placer) {
    if (placer->target.has_only_one && !placer->has_complained)
        report_error(placer->builder->module->context, placer->builder->location,
                     "OptiX keeps only the last hit object, and none once a ray is traced or a shader is invoked");
    placer->has_complained = true;
}

static void hold(Placer *placer, IrValue *value) {
    placer->held = value;
    placer->write_count++;
}

static IrValue *new_place(Placer *placer) {
    return placer->target.has_only_one ? placer->shared
                                       : ir_variable(placer->builder, placer->shared->type->element, NULL);
}

/* What has just been put there. */
static IrValue *value_at(Placer *placer, IrValue *place) {
    IrValue *value = ir_load(placer->builder, place);
    if (place == placer->shared)
        hold(placer, value);
    else
        map_put(placer->scratch, &placer->own_places, (uintptr_t)value, place);
    return value;
}

static IrValue *put(Placer *placer, IrValue *value, IrValue *place) {
    if (place == placer->shared && value == placer->held)
        return place;
    if (ir_is_local(value)) {
        note_copy(placer);
        ir_store(placer->builder, place, value);
    } else {
        placer->target.lower(placer->target.state, placer->builder, ir_zero(placer->builder->module, value->type),
                             place);
    }
    if (place == placer->shared)
        hold(placer, value);
    return place;
}

static IrValue *place_of(Placer *placer, IrValue *value) {
    IrValue *own = map_get(&placer->own_places, (uintptr_t)value);
    return own ? own : put(placer, value, value == placer->held ? placer->shared : new_place(placer));
}

/* No constant is an empty hit object. */
static IrValue *build_empty(Placer *placer, const IrType *type) {
    IrValue *zero = ir_zero(placer->builder->module, type);
    if (!type->holds_hit_object || is_hit(zero))
        return is_hit(zero) ? ir_load(placer->builder, put(placer, zero, new_place(placer))) : zero;
    IrValue **members = NEW_ARRAY(placer->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = i && type->kind == IR_TYPE_ARRAY ? members[0] : build_empty(placer, ir_type_member(type, i));
    return ir_construct(placer->builder, type, members);
}

static IrValue *lower_operation(Placer *placer, IrValue *instruction) {
    IrValue **hit = first_hit(instruction->operands, instruction->operand_count), *place = NULL;
    bool gives_hit = is_hit(instruction) || instruction->op == IR_HIT_TRACE;
    if (gives_hit && hit)
        place = put(placer, *hit, placer->shared);
    else if (gives_hit)
        place = map_get(&placer->sharers, (uintptr_t)instruction) ? placer->shared : new_place(placer);
    else if (instruction->op != IR_REORDER || ir_is_local(*hit))
        place = place_of(placer, *hit);
    else if (placer->target.has_only_one) /* It always sorts by the hit object. */
        place = place_of(placer, *hit);
    IrValue *result = placer->target.lower(placer->target.state, placer->builder, instruction, place);
    if (empties_place(placer, instruction))
        hold(placer, NULL);
    if (instruction->op == IR_HIT_TRACE)
        return ir_construct(placer->builder, instruction->type, (IrValue *[]){value_at(placer, place), result});
    return gives_hit ? value_at(placer, place) : result;
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    Placer *placer = rewriter->state;
    IrValue **hit = first_hit(instruction->operands, instruction->operand_count);
    if (!placer->shared)
        placer->shared = ir_variable(placer->builder, ir_type_hit_object(placer->builder->module), NULL);
    if ((instruction->op >= IR_HIT_TRACE && instruction->op <= IR_REORDER) ||
        (instruction->op == IR_INLINE_SPIRV && (hit || is_hit(instruction))))
        return lower_operation(placer, instruction);
    if (hit && passes_values_on(instruction)) {
        if ((*hit)->op != IR_UNDEFINED)
            put(placer, *hit, placer->shared);
        *hit = ir_undefined(placer->builder->module, (*hit)->type);
    }
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        IrValue **operand = &instruction->operands[i];
        if ((*operand)->type->holds_hit_object && (*operand)->op != IR_UNDEFINED)
            note_copy(placer);
        if ((*operand)->type->holds_hit_object && (*operand)->op == IR_ZERO)
            *operand = build_empty(placer, (*operand)->type);
    }
    if (empties_place(placer, instruction))
        hold(placer, NULL);
    return instruction;
}

/* A loop that may write the shared place cannot know what that holds as a turn begins. */
static void foresee_write(void *state, IrValue *instruction) {
    Placer *placer = state;
    IrValue **hit = first_hit(instruction->operands, instruction->operand_count);
    if (instruction->type->holds_hit_object || empties_place(placer, instruction) ||
        (hit && ir_resolve(*hit) != placer->held))
        hold(placer, NULL);
}

static void note_control(IrRewriter *rewriter, IrValue *control) {
    Placer *placer = rewriter->state;
    ARRAY_PUSH(placer->scratch, placer->entries, (Entry){placer->held, placer->write_count});
    for (uint32_t i = 0; control->op == IR_LOOP && placer->held && i < ir_region_count(control); i++)
        ir_walk(ir_region(control, i), foresee_write, placer);
}

static IrValue *visit_any(IrRewriter *rewriter, IrValue *instruction) {
    IrValue *result = visit(rewriter, instruction);
    if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
        note_control(rewriter, instruction);
    return result;
}

static void enter(IrRewriter *rewriter, IrValue *control, uint32_t index) {
    Placer *placer = rewriter->state;
    Entry entry = ARRAY_LAST(placer->entries);
    IrValueList parameters = ir_region(control, index)->parameters;
    IrValue **hit = first_hit(parameters.items, parameters.count);
    placer->held = control->op == IR_IF || entry.write_count == placer->write_count ? entry.held : NULL;
    if (hit)
        (*hit)->replacement = value_at(placer, placer->shared);
}

static void finish(IrRewriter *rewriter, IrValue *control) {
    Placer *placer = rewriter->state;
    Entry entry = ARRAY_POP(placer->entries);
    IrValue **results = first_hit(control->control->results.items, control->control->results.count);
    IrValue *hit = results ? *results : NULL;
    ir_close_control(placer->builder, control);
    placer->held = entry.write_count == placer->write_count ? entry.held : NULL;
    if (hit)
        hit->replacement = value_at(placer, placer->shared);
}

void place_hit_objects(IrModule *module, HitPlaces target) {
    for (uint32_t i = 0; module->has_hit_objects && i < module->functions.count; i++) {
        IrFunction *function = module->functions.items[i];
        Placer placer = {.target = target, .scratch = &module->context->scratch};
        IrRewriter rewriter = {.visit = visit_any, .enter = enter, .finish = finish, .state = &placer};
        placer.builder = &rewriter.builder;
        ir_walk(&function->body, find_sharer, &placer);
        ir_rewrite_function(&rewriter, module, function);
    }
}

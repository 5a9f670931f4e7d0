/* Finds which components of the outputs may depend on which of the inputs, and on the view.
 *
 * Sets of sources flow forwards through operands, memory and the conditions that decide whether an instruction runs.
 * A value's note names its set. Where the answer is not exact, it has too many dependencies, which is safe. */
#include "ir/walk.h"
#include "target/dxil/signature/signature.h"

enum {
    COMPONENTS = DXIL_MOST_ROWS * DXIL_COLUMNS,
    FIRST_PATCH_SOURCE = COMPONENTS,
    VIEW_SOURCE = 2 * COMPONENTS,
    SOURCE_WORDS = VIEW_SOURCE / 64 + 1,
    PATCH_OUTPUTS = DXIL_STREAM_COUNT, /* Counted after the streams. */
    MOST_ROUNDS = 12
};

typedef struct SourceSet {
    uint64_t words[SOURCE_WORDS];
} SourceSet;

typedef uint32_t SetId; /* 0 is the empty set. */

/* The note of a control instruction names one of these. */
typedef struct Control {
    uint32_t depth;
    SetId jumps; /* What decides whether a jump to it is taken. */
} Control;

/* The jumps that leave a region: what decides them, and the depth of the outermost control that they lead to. */
typedef Control Escape;

typedef struct Flow {
    const DxilSummary *summary;
    Arena *arena;
    Array(SourceSet) sets;
    Array(Control) controls;
    SetId memory; /* Of all global variables. */
    SetId everything;
    SetId outputs[PATCH_OUTPUTS + 1][COMPONENTS];
    uint32_t loop_depth;
    bool must_repeat;
} Flow;

static SetId add_set(Flow *flow, SourceSet set) {
    ARRAY_PUSH(flow->arena, flow->sets, set);
    return flow->sets.count - 1;
}

static SetId join(Flow *flow, SetId left, SetId right) {
    if (!left || !right || left == right)
        return left ? left : right;
    SourceSet joined;
    uint64_t beyond_left = 0, beyond_right = 0;
    for (int i = 0; i < SOURCE_WORDS; i++) {
        joined.words[i] = flow->sets.items[left].words[i] | flow->sets.items[right].words[i];
        beyond_left |= joined.words[i] ^ flow->sets.items[left].words[i];
        beyond_right |= joined.words[i] ^ flow->sets.items[right].words[i];
    }
    return !beyond_left ? left : !beyond_right ? right : add_set(flow, joined);
}

/* For a set that earlier instructions of a loop may have read. */
static void widen(Flow *flow, SetId *set, SetId more) {
    SetId joined = join(flow, *set, more);
    flow->must_repeat |= joined != *set && flow->loop_depth;
    *set = joined;
}

static SetId with_source(Flow *flow, SetId set, uint32_t source) {
    SourceSet single = {0};
    single.words[source / 64] = UINT64_C(1) << source % 64;
    SetId id = add_set(flow, single);
    flow->everything = join(flow, flow->everything, id);
    return join(flow, set, id);
}

static SetId set_of(const IrValue *value) {
    return ir_is_local(value) ? value->note : 0;
}

/* Adds to a STORE's outputs, or gives what a LOAD reads. */
static SetId access_signature(Flow *flow, const IrValue *instruction, DxilStagePlace place, SetId set) {
    const DxilElement *element = place.element;
    bool is_exact = place.row->op == IR_CONSTANT && place.row->number < element->rows;
    uint32_t first = is_exact ? (uint32_t)place.row->number : 0, end = is_exact ? first + 1 : element->rows;
    for (uint32_t row = first; row < end && element->start_row != DXIL_NOT_PACKED; row++) {
        uint32_t component =
            ((uint32_t)element->start_row + row) * DXIL_COLUMNS + (uint32_t)element->start_column + place.column;
        SetId *output = &flow->outputs[element->signature == DXIL_PATCH ? PATCH_OUTPUTS : element->stream][component];
        if (instruction->op == IR_STORE)
            *output = join(flow, *output, set);
        else if (element->signature == DXIL_OUTPUTS)
            set = join(flow, set, *output);
        else
            set = with_source(flow, set, component + (element->signature == DXIL_PATCH ? FIRST_PATCH_SOURCE : 0));
    }
    return set;
}

static SetId access_memory(Flow *flow, const IrValue *instruction, SetId set, SetId conditions) {
    DxilStagePlace place = dxil_stage_place(flow->summary, instruction->operands[0]);
    if (place.element)
        return access_signature(flow, instruction, place,
                                instruction->op == IR_STORE ? join(flow, set, conditions) : set);
    IrValue *root = ir_pointer_root(instruction->operands[0]);
    if (root->op != IR_VARIABLE && (root->op != IR_GLOBAL || root->global->space == SPACE_RESOURCE))
        return set;
    SetId *contents = root->op == IR_VARIABLE ? &root->note : &flow->memory;
    if (ir_has_trait(instruction, IR_TRAIT_WRITES))
        widen(flow, contents, join(flow, set, conditions));
    return join(flow, set, *contents);
}

static void jump(Flow *flow, const IrValue *instruction, SetId conditions) {
    const IrValue *target = instruction->target;
    IrValueList receivers = target->control->results;
    if (instruction->op == IR_CONTINUE || instruction->op == IR_REPEAT)
        receivers = ir_region(target, instruction->op == IR_REPEAT ? IR_BODY : IR_CONTINUING)->parameters;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        SetId set = join(flow, set_of(instruction->operands[i]), conditions);
        if (instruction->op != IR_FALLTHROUGH)
            widen(flow, &receivers.items[i]->note, set);
        for (uint32_t j = 0; instruction->op == IR_FALLTHROUGH && j < ir_region_count(target); j++)
            widen(flow, &ir_region(target, j)->parameters.items[i]->note, set);
    }
    if (target->op == IR_LOOP)
        widen(flow, &flow->controls.items[target->note].jumps, conditions);
}

static Escape join_escapes(Flow *flow, Escape left, Escape right) {
    return (Escape){left.depth < right.depth ? left.depth : right.depth, join(flow, left.jumps, right.jumps)};
}

static Escape follow_region(Flow *flow, const IrRegion *region, uint32_t depth, SetId conditions);

static Escape follow_control(Flow *flow, const IrValue *control, uint32_t depth, SetId conditions) {
    bool is_loop = control->op == IR_LOOP;
    flow->controls.items[control->note].depth = depth;
    conditions = join(flow, conditions, flow->controls.items[control->note].jumps);
    if (!is_loop && control->operand_count)
        conditions = join(flow, conditions, set_of(control->operands[0]));
    Escape escape = {UINT32_MAX, 0};
    flow->loop_depth += is_loop;
    for (uint32_t i = 0; i < ir_region_count(control); i++) {
        const IrRegion *region = ir_region(control, i);
        for (uint32_t j = 0; j < region->parameters.count && !(is_loop && i == IR_CONTINUING); j++)
            region->parameters.items[j]->note =
                join(flow, region->parameters.items[j]->note, set_of(control->operands[j + !is_loop]));
        Escape own = follow_region(flow, region, depth + 1, conditions);
        if (own.depth < depth)
            escape = join_escapes(flow, escape, own);
    }
    flow->loop_depth -= is_loop;
    return escape;
}

static void follow_operation(Flow *flow, IrValue *instruction, SetId conditions) {
    SetId set = ir_has_trait(instruction, IR_TRAIT_CONVERGENT) ? conditions : 0;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        set = join(flow, set, set_of(instruction->operands[i]));
    if (instruction->op == IR_SYSTEM_VALUE && instruction->immediate == SYSTEM_VIEW_ID)
        set = with_source(flow, set, VIEW_SOURCE);
    if (instruction->op != IR_ACCESS && instruction->operand_count &&
        instruction->operands[0]->type->kind == IR_TYPE_POINTER)
        set = access_memory(flow, instruction, set, conditions);
    if (instruction->op != IR_VARIABLE)
        instruction->note = set;
}

static Escape follow_region(Flow *flow, const IrRegion *region, uint32_t depth, SetId conditions) {
    Escape escape = {UINT32_MAX, 0};
    IR_EACH (instruction, region) {
        if (ir_has_trait(instruction, IR_TRAIT_CONTROL)) {
            escape = join_escapes(flow, escape, follow_control(flow, instruction, depth, conditions));
            conditions = join(flow, conditions, escape.jumps);
        } else if (ir_is_jump(instruction)) {
            jump(flow, instruction, conditions);
            escape =
                join_escapes(flow, escape, (Escape){flow->controls.items[instruction->target->note].depth, conditions});
        } else if (instruction->op == IR_RETURN) {
            escape = join_escapes(flow, escape, (Escape){0, conditions});
        } else {
            follow_operation(flow, instruction, conditions);
        }
    }
    return escape;
}

static void clear_notes(void *state, IrValue *instruction) {
    Flow *flow = state;
    instruction->note = 0;
    if (!ir_has_trait(instruction, IR_TRAIT_CONTROL))
        return;
    instruction->note = flow->controls.count;
    ARRAY_PUSH(flow->arena, flow->controls, (Control){0});
    ARRAY_EACH (i, instruction->control->results)
        instruction->control->results.items[i]->note = 0;
    for (uint32_t i = 0; i < ir_region_count(instruction); i++)
        ARRAY_EACH (j, ir_region(instruction, i)->parameters)
            ir_region(instruction, i)->parameters.items[j]->note = 0;
}

/* A chain through loops may need as many rounds as it has links. Past a few, all is taken to depend on all. */
static void follow_function(Flow *flow, const IrFunction *function) {
    ir_walk(&function->body, clear_notes, flow);
    flow->must_repeat = true;
    for (int round = 0; flow->must_repeat && round < MOST_ROUNDS; round++) {
        flow->must_repeat = false;
        follow_region(flow, &function->body, 1, 0);
    }
    if (flow->must_repeat)
        follow_region(flow, &function->body, 1, flow->everything);
}

/* Appends a mask of the outputs for each of `count` sources, to the metadata's words and to PSV0's. */
static void add_masks(const Flow *flow, DxilEntryPoint *entry_point, DxilWords *table, const SetId *outputs,
                      uint32_t output_count, uint32_t first_source, uint32_t count) {
    Arena *arena = flow->summary->module->arena;
    for (uint32_t source = first_source; source < first_source + count; source++)
        for (uint32_t first = 0; first < output_count; first += 32) {
            uint32_t mask = 0;
            for (uint32_t bit = 0; bit < 32 && first + bit < output_count; bit++)
                mask |= (uint32_t)(flow->sets.items[outputs[first + bit]].words[source / 64] >> source % 64 & 1) << bit;
            ARRAY_PUSH(arena, entry_point->dependencies, mask);
            ARRAY_PUSH(arena, *table, mask);
        }
}

static uint32_t add_count(const Flow *flow, DxilEntryPoint *entry_point, DxilSignatureKind kind, uint32_t stream) {
    uint32_t count = dxil_rows_used(entry_point->signatures[kind], stream) * DXIL_COLUMNS;
    ARRAY_PUSH(flow->summary->module->arena, entry_point->dependencies, count);
    return count;
}

static void add_outputs(const Flow *flow, DxilEntryPoint *entry_point, uint32_t input_count, uint32_t stream) {
    bool is_patch = stream == PATCH_OUTPUTS;
    uint32_t count = add_count(flow, entry_point, is_patch ? DXIL_PATCH : DXIL_OUTPUTS, is_patch ? 0 : stream);
    if (entry_point->uses_view_id)
        add_masks(flow, entry_point, &entry_point->view_masks, flow->outputs[stream], count, VIEW_SOURCE, 1);
    add_masks(flow, entry_point, &entry_point->input_masks, flow->outputs[stream], count, 0, input_count);
}

static void write_tables(const Flow *flow, DxilEntryPoint *entry_point) {
    Stage stage = entry_point->source->stage;
    uint32_t input_count = add_count(flow, entry_point, DXIL_INPUTS, 0);
    for (uint32_t stream = 0; stream < (stage == STAGE_GEOMETRY ? DXIL_STREAM_COUNT : 1); stream++)
        add_outputs(flow, entry_point, input_count, stream);
    if (stage == STAGE_HULL || stage == STAGE_MESH)
        add_outputs(flow, entry_point, input_count, PATCH_OUTPUTS);
    if (stage == STAGE_DOMAIN)
        add_masks(flow, entry_point, &entry_point->input_masks, flow->outputs[0],
                  dxil_rows_used(entry_point->signatures[DXIL_OUTPUTS], 0) * DXIL_COLUMNS, FIRST_PATCH_SOURCE,
                  add_count(flow, entry_point, DXIL_PATCH, 0));
}

void dxil_find_dependencies(const DxilSummary *summary, DxilEntryPoint *entry_point) {
    const IrEntryPoint *source = entry_point->source;
    if (source->stage == STAGE_COMPUTE || source->stage == STAGE_AMPLIFICATION)
        return;
    Arena *scratch = &summary->module->context->scratch;
    ArenaMark mark = arena_mark(scratch);
    Flow flow = {.summary = summary, .arena = scratch};
    add_set(&flow, (SourceSet){0});
    follow_function(&flow, source->function);
    if (source->patch_function)
        follow_function(&flow, source->patch_function);
    write_tables(&flow, entry_point);
    arena_rewind(scratch, mark);
}

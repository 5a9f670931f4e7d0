/* Needs nothing.
 * Establishes that an instruction which reads only some components of a short vector takes them from before the
 * inserts and shuffles that change the others, and that no vector is built with a component that nothing reads. What
 * computed those is left for remove_dead_code. What goes round a loop counts as read. */
#include "ir/walk.h"
#include "pass/opt/passes.h"

/* A note has a bit for each component of a short vector that is read. For other values it says only whether any is. */
enum { MOST_COMPONENTS = 4, ALL = (1 << MOST_COMPONENTS) - 1, LONGEST_BYPASS = 16 };

typedef struct Listing {
    Arena *arena;
    IrValueList instructions;
} Listing;

static void list_instruction(void *state, IrValue *instruction) {
    Listing *listing = state;
    instruction->note = 0;
    if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
        ARRAY_EACH (i, instruction->control->results)
            instruction->control->results.items[i]->note = 0;
    ARRAY_PUSH(listing->arena, listing->instructions, instruction);
}

static bool is_short_vector(const IrValue *value) {
    return value->type->kind == IR_TYPE_VECTOR && value->type->count <= MOST_COMPONENTS;
}

typedef struct Source {
    IrValue *vector; /* Or NULL. */
    uint32_t index;
} Source;

/* Where a component of the value is copied from. */
static Source source_of(const IrValue *value, uint32_t index) {
    IrValue *const *operands = value->operands;
    if (value->op == IR_INSERT && value->immediate != index)
        return (Source){operands[0], index};
    if (value->op == IR_SHUFFLE) {
        uint32_t pick = (uint8_t)(value->immediate >> 8 * index), split = operands[0]->type->count;
        return pick < split ? (Source){operands[0], pick} : (Source){operands[1], pick - split};
    }
    const IrValue *member = operands[value->op == IR_INSERT ? 1 : index];
    return member->op == IR_EXTRACT ? (Source){member->operands[0], (uint32_t)member->immediate} : (Source){0};
}

/* An earlier vector that has the same components in those places, or NULL. */
static IrValue *find_earlier(const IrValue *vector, uint32_t read) {
    if (vector->op != IR_INSERT && vector->op != IR_SHUFFLE && vector->op != IR_CONSTRUCT)
        return NULL;
    IrValue *earlier = NULL;
    for (uint32_t i = 0; i < vector->type->count; i++) {
        if (!(read >> i & 1))
            continue;
        Source source = source_of(vector, i);
        if (!source.vector || source.index != i || source.vector->type != vector->type ||
            (earlier && source.vector != earlier))
            return NULL;
        earlier = source.vector;
    }
    return earlier;
}

static void read_operand(IrValue **operand, uint32_t read) {
    if (is_short_vector(*operand)) {
        read &= (1u << (*operand)->type->count) - 1;
        IrValue *earlier;
        for (uint32_t step = 0; step < LONGEST_BYPASS && (earlier = find_earlier(*operand, read)); step++)
            *operand = earlier;
    }
    if (ir_is_local(*operand))
        (*operand)->note |= read;
}

static void read_through_shuffle(IrValue *shuffle) {
    uint32_t read[2] = {0}, split = shuffle->operands[0]->type->count;
    for (uint32_t i = 0; i < shuffle->type->count; i++) {
        uint32_t pick = (uint8_t)(shuffle->immediate >> 8 * i), side = pick >= split, index = pick - side * split;
        if (shuffle->note >> i & 1)
            read[side] |= index < MOST_COMPONENTS ? 1u << index : ALL;
    }
    for (uint32_t side = 0; side < 2; side++)
        read_operand(&shuffle->operands[side], read[side]);
}

/* An unread component repeats another, which costs nothing. */
static void read_through_construct(IrValue *construct) {
    uint32_t first_read = 0;
    while (!(construct->note >> first_read & 1))
        first_read++;
    for (uint32_t i = 0; i < construct->operand_count; i++) {
        if (!(construct->note >> i & 1) && construct->operands[i]->op != IR_CONSTANT)
            construct->operands[i] = construct->operands[first_read];
        read_operand(&construct->operands[i], ALL);
    }
}

/* Whether the components of its operands matter only where those of its result do. Dividing integers is undefined as a
 * whole if one divisor is zero. */
static bool keeps_components_apart(const IrValue *instruction) {
    bool divides = instruction->op == IR_DIVIDE || instruction->op == IR_REMAINDER;
    return ir_has_trait(instruction, IR_TRAIT_EACH) && (!divides || scalar_is_float(instruction->type->scalar));
}

/* Returns whether it knows the instruction, whose result is a short vector that is read. */
static bool read_components(IrValue *instruction) {
    IrValue **operands = instruction->operands;
    if (instruction->op == IR_SHUFFLE) {
        read_through_shuffle(instruction);
    } else if (instruction->op == IR_CONSTRUCT) {
        read_through_construct(instruction);
    } else if (instruction->op == IR_INSERT) {
        read_operand(&operands[0], instruction->note & ~(1u << instruction->immediate));
        read_operand(&operands[1], ALL);
    } else if (keeps_components_apart(instruction)) {
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            read_operand(&operands[i], instruction->note);
    } else {
        return false;
    }
    return true;
}

static void visit(IrValue *instruction) {
    IrValue **operands = instruction->operands;
    if (!instruction->note &&
        !ir_has_trait(instruction, IR_TRAIT_READS | IR_TRAIT_WRITES | IR_TRAIT_CONTROL | IR_TRAIT_ENDS))
        return;
    if (instruction->op == IR_EXIT)
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            read_operand(&operands[i], instruction->target->control->results.items[i]->note);
    else if (instruction->op == IR_EXTRACT && is_short_vector(operands[0]))
        read_operand(&operands[0], 1u << instruction->immediate);
    else if (!is_short_vector(instruction) || !read_components(instruction))
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            read_operand(&operands[i], ALL);
}

/* Backwards, so that every reader of a value comes before it. */
static void run(IrModule *module, IrFunction *function) {
    Listing listing = {.arena = &module->context->scratch};
    ir_walk(&function->body, list_instruction, &listing);
    while (listing.instructions.count)
        visit(ARRAY_POP(listing.instructions));
}

const Pass bypass_components = {"bypass_components", .run_on_function = run};

/* Threads that must meet take turns. A thread pauses by returning from its kernel, and goes on at a label.
 *
 * For a wave operation it posts its operand and pauses. Of a wave's lanes, those at the lowest point always go on
 * first, together, and see what each of them posted. Points are numbered in the order of the code, so lanes that have
 * diverged meet again as soon as they can. A loop that holds a wave operation also pauses at its top, at a point that
 * is numbered after those inside it, so that no lane starts a round while another is still in the last. */
#include "ir/rewrite.h"
#include "ir/walk.h"
#include "target/c/program.h"

static IrValue *read_state(IrBuilder *builder, const char *pattern, ScalarKind scalar) {
    return ir_call_native(builder, pattern, IR_TRAIT_READS, c_scalar(builder, scalar), NULL, 0);
}

static IrValue *own_lane(IrBuilder *builder) {
    return ir_call_native(builder, "self->lane", 0, c_scalar(builder, SCALAR_U32), NULL, 0);
}

static const char *for_type(IrBuilder *builder, const char *pattern, const IrValue *value) {
    const char *mark = strchr(pattern, '#');
    return format_string(&builder->module->context->scratch, "%.*s%s%s", (int)(mark - pattern), pattern,
                         c_suffix(value->type->scalar), mark + 1);
}

static void exchange(IrBuilder *builder, IrValue *value) {
    const IrType *nothing = ir_type_void(builder->module);
    C_NATIVE(builder, IR_TRAIT_WRITES, nothing, for_type(builder, "self->posted = cpu_to_bits_#($0)", value), value);
    ir_build(builder, IR_BARRIER, nothing, 0, NULL, 0);
}

static IrValue *read_lane(IrBuilder *builder, IrValue *value, IrValue *lane) {
    exchange(builder, value);
    lane = lane ? ir_convert(builder, lane, SCALAR_U32) : read_state(builder, "self->wave->first_lane", SCALAR_U32);
    return C_NATIVE(builder, IR_TRAIT_READS, value->type,
                    for_type(builder, "cpu_from_bits_#(cpu_posted(self->wave, $0))", value), lane);
}

static IrValue *combine(IrBuilder *builder, IrCombine how, IrValue *value, bool is_prefix) {
    IrModule *module = builder->module;
    IrValue *identity = how == COMBINE_AND
                            ? ir_constant_splat(module, value->type, number_from_bits(value->type->scalar, UINT64_MAX))
                            : ir_constant_real(module, value->type, how == COMBINE_MULTIPLY);
    exchange(builder, value);
    const char *pattern =
        format_string(&module->context->scratch, "cpu_wave_%s_%s(self->wave, self->%s, $0)", c_combine_names[how],
                      c_suffix(value->type->scalar), is_prefix ? "lane" : "wave->size");
    return C_NATIVE(builder, IR_TRAIT_READS, value->type, pattern, identity);
}

static IrValue *ballot(IrBuilder *builder, const IrValue *instruction) {
    IrValue *words[4];
    exchange(builder, instruction->operands[0]);
    for (uint32_t i = 0; i < 4; i++)
        words[i] = C_NATIVE(builder, IR_TRAIT_READS, instruction->type->element, "cpu_ballot(self->wave, $0)",
                            ir_constant_u32(builder->module, 32 * i));
    return ir_construct(builder, instruction->type, words);
}

static IrValue *lower_barrier(IrBuilder *builder, IrValue *barrier) {
    if (barrier->immediate & BARRIER_DEVICE_SCOPE)
        ir_call_native(builder, "cpu_fence()", IR_TRAIT_WRITES, barrier->type, NULL, 0);
    return barrier->immediate & BARRIER_WAIT ? barrier : NULL;
}

static IrValue *lower_system_value(IrBuilder *builder, IrValue *instruction) {
    static const char *const places[SYSTEM_COUNT] = {
        [SYSTEM_IS_HELPER_LANE] = "false",        [SYSTEM_GROUP_COUNT] = "self->group->count",
        [SYSTEM_LANE_INDEX] = "self->lane",       [SYSTEM_LANE_COUNT] = "self->group->wave_size",
        [SYSTEM_WAVE_INDEX] = "self->wave_index", [SYSTEM_WAVE_COUNT] = "self->group->wave_count"};
    const char *place = places[instruction->immediate];
    return place ? ir_call_native(builder, place, 0, instruction->type, NULL, 0) : instruction;
}

IrValue *c_lower_waves(IrRewriter *rewriter, IrValue *instruction) {
    IrBuilder *builder = &rewriter->builder;
    IrValue *const *operands = instruction->operands;
    IrOp op = instruction->op;
    switch (op) {
    case IR_BARRIER: return lower_barrier(builder, instruction);
    case IR_SYSTEM_VALUE: return lower_system_value(builder, instruction);
    case IR_WAVE_IS_FIRST_LANE: {
        IrValue *lane = own_lane(builder);
        return ir_compare(builder, IR_EQUAL, read_lane(builder, lane, NULL), lane);
    }
    case IR_WAVE_ANY: return combine(builder, COMBINE_OR, operands[0], false);
    case IR_WAVE_ALL: return combine(builder, COMBINE_AND, operands[0], false);
    case IR_WAVE_ALL_EQUAL:
        return combine(builder, COMBINE_AND,
                       ir_compare(builder, IR_EQUAL, operands[0], read_lane(builder, operands[0], NULL)), false);
    case IR_WAVE_BALLOT: return ballot(builder, instruction);
    case IR_WAVE_COUNT_BITS:
    case IR_WAVE_PREFIX_COUNT_BITS:
        return combine(builder, COMBINE_ADD, ir_convert(builder, operands[0], SCALAR_U32),
                       op == IR_WAVE_PREFIX_COUNT_BITS);
    case IR_WAVE_REDUCE:
    case IR_WAVE_PREFIX: return combine(builder, (IrCombine)instruction->immediate, operands[0], op == IR_WAVE_PREFIX);
    case IR_WAVE_READ_FIRST: return read_lane(builder, operands[0], NULL);
    case IR_WAVE_READ_LANE: return read_lane(builder, operands[0], operands[1]);
    case IR_QUAD_SWAP:
        return read_lane(builder, operands[0],
                         ir_with_number(builder, IR_XOR, own_lane(builder), instruction->immediate));
    default: return instruction;
    }
}

typedef struct Numbering {
    IrModule *module;
    uint32_t count;
    Text cases;
} Numbering;

/* A point is odd where the whole group meets. */
static void number_pause(Numbering *numbering, IrValue *barrier) {
    uint32_t point = 2 * ++numbering->count + (barrier->immediate != 0);
    barrier->immediate = point;
    text_format(&numbering->cases, "    case %u: goto point_%u;\n", point, point);
}

static void prepend(IrRegion *region, IrValue *instruction) {
    instruction->next = region->first;
    region->first = instruction;
}

/* Returns whether it holds a wave operation. */
static bool number_region(Numbering *numbering, IrRegion *region) {
    bool has_wave_operation = false;
    IR_EACH (instruction, region) {
        if (instruction->op == IR_BARRIER) {
            has_wave_operation |= !instruction->immediate;
            number_pause(numbering, instruction);
        }
        bool holds_one = false;
        for (uint32_t i = 0; i < ir_region_count(instruction); i++)
            holds_one |= number_region(numbering, ir_region(instruction, i));
        has_wave_operation |= holds_one;
        if (holds_one && instruction->op == IR_LOOP) {
            IrBuilder builder = {
                .module = numbering->module, .region = &(IrRegion){0}, .location = instruction->location};
            IrValue *top = ir_build(&builder, IR_BARRIER, instruction->type, 0, NULL, 0);
            number_pause(numbering, top);
            prepend(ir_region(instruction, IR_BODY), top);
        }
    }
    return has_wave_operation;
}

void c_number_pauses(CProgram *program, CKernel *kernel) {
    IrModule *module = program->module;
    IrFunction *function = kernel->entry_point->function;
    Numbering numbering = {.module = module, .cases = {.arena = module->arena}};
    number_region(&numbering, &function->body);
    kernel->pauses = numbering.count != 0;
    if (!kernel->pauses)
        return;
    const char *start = format_string(module->arena,
                                      "struct CpuLocals%u *locals = self->locals;\n"
                                      "    switch (self->point) {\n%s    default: break;\n    }",
                                      function->id, text_string(&numbering.cases));
    IrBuilder builder = {.module = module, .region = &(IrRegion){0}, .location = function->location};
    prepend(&function->body, ir_call_native(&builder, start, IR_TRAIT_WRITES, ir_type_void(module), NULL, 0));
}

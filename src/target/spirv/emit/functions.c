/* Functions, and which part of the emitter each instruction goes to. */
#include "target/spirv/emit/emitter.h"

static Id emit_call(Emitter *emitter, const IrValue *call) {
    if (!emitter->links)
        report_error(emitter->context, call->location, "'%s' has no definition", call->callee->name->text);
    Id type = type_id(emitter, call->type);
    uint32_t first = emitter->operands.count;
    push_operand(emitter, function_id(emitter, call->callee));
    push_operands_of(emitter, call, 0);
    return compute(emitter, SpvOpFunctionCall, type, POPPED(emitter, first));
}

static Id emit_debug_break(Emitter *emitter, const IrValue *instruction) {
    enum { BREAK = 1 };
    Id set = instruction_set(emitter, name_from(&emitter->context->names, "NonSemantic.DebugBreak"));
    return COMPUTE(emitter, SpvOpExtInst, type_id(emitter, instruction->type), set, BREAK);
}

/* Runs of operations in the order of ops.def, each by its first. */
static const struct {
    IrOp first;
    Emit *emit;
} parts[] = {
    {IR_IGNORE_HIT, emit_ray_operation},
    {IR_DISPATCH_MESH, emit_stage_operation},
    {IR_CALL, emit_call},
    {IR_VARIABLE, emit_memory},
    {IR_CONSTRUCT, emit_composite},
    {IR_CONVERT, emit_arithmetic},
    {IR_HEAP_HANDLE, emit_memory},
    {IR_SAMPLE, emit_image_operation},
    {IR_DISCARD, emit_stage_operation},
    {IR_WAVE_IS_FIRST_LANE, emit_wave_operation},
    {IR_EMIT_VERTEX, emit_stage_operation},
    {IR_TRACE_RAY, emit_ray_operation},
    {IR_SUBGROUP_MATRIX_SPLAT, emit_subgroup_matrix_operation},
    {IR_NODE_PORT, emit_node_operation},
    {IR_DEBUG_BREAK, emit_debug_break},
    {IR_PRINT, emit_stage_operation},
    {IR_ADDRESS_CAST, emit_address_cast},
    {IR_ADDRESS_POINTER, emit_memory},
    {IR_INLINE_SPIRV, emit_inline_instruction},
    {IR_DEBUG_VALUE, emit_debug_value},
};

/* Its users may do without it, by taking what it is made from. Its `note` says whether one does not. */
static bool is_optional(const IrValue *value) {
    return value->op == IR_CONSTRUCT || value->op == IR_EXTRACT || value->op == IR_LOAD;
}

static bool may_contract(const IrValue *instruction) {
    IrOp op = instruction->op;
    return scalar_is_float(instruction->type->scalar) &&
           ((op >= IR_NEGATE && op <= IR_REMAINDER) || op == IR_DOT || op == IR_MATRIX_PRODUCT ||
            op == IR_MULTIPLY_ADD || op == IR_FUSED_MULTIPLY_ADD);
}

void emit_instruction(Emitter *emitter, const IrValue *instruction) {
    if (is_optional(instruction) && !instruction->note)
        return;
    size_t part = 0;
    while (part + 1 < COUNT_OF(parts) && parts[part + 1].first <= instruction->op)
        part++;
    Id earlier_bound = emitter->bound, id = parts[part].emit(emitter, instruction);
    emitter->value_ids[instruction->id] = id;
    if (id < earlier_bound)
        return;
    if (scalar_is_minimum_precision(instruction->type->scalar))
        DECORATE(emitter, id, SpvDecorationRelaxedPrecision);
    if (instruction->flags & IR_FLAG_PRECISE && may_contract(instruction))
        DECORATE(emitter, id, SpvDecorationNoContraction);
}

static void note_needed_operands(const IrValue *instruction) {
    int scaling = scaling_operand(instruction);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        IrValue *operand = instruction->operands[i];
        const IrValue *vector = spelled_vector(instruction, i);
        if (vector) {
            operand->operands[0]->note = true;
            i += vector->type->count - 1;
        } else if (is_optional(operand) && (int)i != scaling && !(i == 0 && ir_interpolates(instruction)) &&
                   !(instruction->op == IR_EXTRACT && operand->op == IR_EXTRACT)) {
            operand->note = true;
        }
    }
}

static void note_usage(Emitter *emitter, IrValue *instruction) {
    Usage *usage = &emitter->usage;
    IrValue *const *operands = instruction->operands;
    switch (instruction->op) {
    case IR_SAMPLE: usage->takes_derivatives |= ir_takes_derivatives(instruction); break;
    case IR_QUAD_READ_LANE:
    case IR_QUAD_SWAP: usage->reads_quads = true; break;
    case IR_TEXTURE_LEVEL:
    case IR_DERIVATIVE_X:
    case IR_DERIVATIVE_Y: usage->takes_derivatives = true; break;
    case IR_LOAD:
        if (instruction->type->resource.flags & RESOURCE_RASTERIZER_ORDERED && emitter->entry_point)
            usage->is_rasterizer_ordered = emitter->entry_point->stage == STAGE_PIXEL;
        break;
    case IR_INPUT_AT_VERTEX:
        map_put(emitter->arena, &emitter->per_vertex, ir_pointer_root(operands[0]->operands[0])->global->id,
                instruction);
        break;
    case IR_DISPATCH_MESH:
        if (operands[3]->op == IR_GLOBAL && operands[3]->global->space == SPACE_GROUP_SHARED &&
            !uses_nvidia_meshes(emitter->options))
            map_put(emitter->arena, &emitter->mesh_payloads, operands[3]->global->id, instruction);
        break;
    default: break;
    }
}

static void survey(void *emitter, IrValue *instruction) {
    instruction->note = false;
    note_needed_operands(instruction);
    note_usage(emitter, instruction);
}

Id function_id(Emitter *emitter, const IrFunction *function) {
    Id *id = &emitter->function_ids[function->id];
    return *id ? *id : (*id = new_id(emitter));
}

static void emit_head(Emitter *emitter, const IrFunction *function) {
    IrValueList parameters = function->body.parameters;
    uint32_t first = emitter->operands.count;
    Id id = function_id(emitter, function), result = type_id(emitter, function->result);
    push_operand(emitter, result);
    ARRAY_EACH (i, parameters)
        push_operand(emitter, type_id(emitter, parameters.items[i]->type));
    Id type = declare(emitter, SpvOpTypeFunction, POPPED(emitter, first));
    PUT(emitter, SECTION_FUNCTIONS, SpvOpFunction, result, id, 0, type);
    ARRAY_EACH (i, parameters) {
        Id parameter = emitter->value_ids[parameters.items[i]->id] = new_id(emitter);
        PUT(emitter, SECTION_FUNCTIONS, SpvOpFunctionParameter, type_id(emitter, parameters.items[i]->type), parameter);
        const IrType *held = parameters.items[i]->type;
        if (held->kind == IR_TYPE_POINTER)
            decorate_address_holder(emitter, parameter, held->element);
        else if (ir_type_without_arrays(held)->kind == IR_TYPE_ADDRESS)
            DECORATE(emitter, parameter, SpvDecorationAliased);
    }
}

static void emit_body(Emitter *emitter, const IrFunction *function) {
    SpirvWords *code = &emitter->sections[SECTION_FUNCTIONS], *body = &emitter->sections[SECTION_BODY];
    emitter->block = new_id(emitter);
    emitter->block_start = emitter->bound;
    PUT(emitter, SECTION_FUNCTIONS, SpvOpLabel, emitter->block);
    if (emitter->debug.set)
        describe_function(emitter);
    if (emitter->usage.is_rasterizer_ordered)
        put(emitter, SECTION_BODY, SpvOpBeginInvocationInterlockEXT, NULL, 0);
    emit_region(emitter, &function->body);
    ARRAY_RESERVE(emitter->arena, *code, (size_t)code->count + body->count + 1);
    memcpy(code->items + code->count, body->items, body->count * sizeof *body->items);
    code->count += body->count;
    body->count = 0;
}

void begin_function(Emitter *emitter, IrFunction *function, IrEntryPoint *entry_point) {
    emitter->function = function;
    emitter->entry_point = entry_point;
    emitter->location = function->location;
    emitter->usage = (Usage){0};
    ir_walk(&function->body, survey, emitter);
}

void emit_function(Emitter *emitter) {
    const IrFunction *function = emitter->function;
    emit_head(emitter, function);
    if (!function->is_imported)
        emit_body(emitter, function);
    put(emitter, SECTION_FUNCTIONS, SpvOpFunctionEnd, NULL, 0);
    emitter->location = function->location;
}

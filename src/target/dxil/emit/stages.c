/* What a shader reads from the pipeline and gives to it. */
#include "target/dxil/barrier.h"
#include "target/dxil/emit/emitter.h"

/* Sets the element, the row and the column. */
static DxilStagePlace locate(DxEmitter *emitter, IrValue *pointer, LlvmValue **arguments) {
    DxilStagePlace place = dxil_stage_place(emitter->summary, pointer);
    if (place.element) {
        arguments[0] = dx_i32(emitter, place.element->id);
        arguments[1] = dx_index(emitter, place.row);
        arguments[2] = dx_i8(emitter, place.column);
    }
    return place;
}

static void store_indices(DxEmitter *emitter, const IrValue *instruction) {
    const IrValue *pointer = instruction->operands[0];
    const IrType *type = pointer->type->element;
    if (instruction->op != IR_STORE || type->kind == IR_TYPE_SCALAR)
        report_fatal(emitter->context, instruction->location, "a primitive's indices can only be written, all at once");
    LlvmValue **indices = dx_scalars(emitter, instruction->operands[1]);
    bool is_whole = type->kind == IR_TYPE_ARRAY;
    uint32_t width = ir_type_without_arrays(type)->count;
    for (uint32_t i = 0; i < (is_whole ? type->count : 1); i++, indices += width)
        DX_CALL(emitter, DX_STORE_INDICES, NULL,
                is_whole ? dx_i32(emitter, i) : dx_index(emitter, pointer->operands[1]), indices[0], indices[1],
                width > 2 ? indices[2] : NULL);
}

LlvmValue **dx_access_stage(DxEmitter *emitter, IrValue *instruction) {
    static const uint8_t loads[] = {DX_LOAD_INPUT, DX_LOAD_CONTROL_POINT, DX_LOAD_PATCH_CONSTANT};
    LlvmValue *arguments[5] = {0};
    DxilStagePlace place = locate(emitter, instruction->operands[0], arguments);
    if (!place.element) {
        if (ir_pointer_root(instruction->operands[0])->global->role != ROLE_MESH_INDICES)
            return dx_access_variable(emitter, instruction);
        store_indices(emitter, instruction);
        return NULL;
    }
    DxilSignatureKind signature = place.element->signature;
    bool stores = instruction->op == IR_STORE, is_mesh = emitter->stage == STAGE_MESH;
    arguments[3 + stores] = place.vertex ? dx_index(emitter, place.vertex) : NULL;
    if (stores) {
        arguments[3] = dx_scalar(emitter, instruction->operands[1]);
        DxOp op = signature == DXIL_OUTPUTS ? (is_mesh ? DX_STORE_VERTEX : DX_STORE_OUTPUT)
                                            : (is_mesh ? DX_STORE_PRIMITIVE : DX_STORE_PATCH_CONSTANT);
        dx_call(emitter, op, arguments[3]->type, arguments, COUNT_OF(arguments));
        return NULL;
    }
    if (signature != DXIL_INPUTS && emitter->stage != STAGE_HULL && emitter->stage != STAGE_DOMAIN)
        report_error(emitter->context, instruction->location, "the outputs of a %s shader cannot be read",
                     stage_name(emitter->stage));
    return dx_single(emitter, dx_call(emitter, loads[signature], emitter->scalar_types[instruction->type->scalar],
                                      arguments, COUNT_OF(arguments)));
}

/* What is wrong with reading the element in that way, or NULL. */
static const char *interpolation_fault(const IrValue *instruction, const DxilElement *element) {
    bool is_flat = element->interpolation == DXIL_INTERPOLATION_CONSTANT;
    const IrValue *vertex = instruction->operands[instruction->operand_count - 1];
    if (instruction->op != IR_INPUT_AT_VERTEX)
        return is_flat ? "an attribute that is not interpolated cannot be evaluated"
               : element->semantic == DXIL_SEMANTIC_POSITION ? "SV_Position cannot be evaluated"
                                                             : NULL;
    if (vertex->op == IR_CONSTANT && vertex->number > 2)
        return "the vertex must be 0, 1 or 2";
    return is_flat ? NULL : "an attribute that is read at a vertex must be 'nointerpolation'";
}

/* The operation takes only a constant. */
static LlvmValue *input_at_vertex(DxEmitter *emitter, LlvmType *type, LlvmValue **arguments, LlvmValue *vertex) {
    LlvmValue *value = NULL;
    for (uint32_t i = 0; i < 3; i++) {
        LlvmValue *number = dx_i32(emitter, i);
        if (vertex->op == LLVM_NUMBER && vertex != number && value)
            continue;
        arguments[3] = dx_i8(emitter, i);
        LlvmValue *candidate = dx_call(emitter, DX_INPUT_AT_VERTEX, type, arguments, 4);
        value = !value || vertex == number
                    ? candidate
                    : llvm_select(&emitter->code, llvm_compare(&emitter->code, LLVM_EQUAL, vertex, number), candidate,
                                  value);
    }
    return value;
}

LlvmValue **dx_emit_interpolation(DxEmitter *emitter, IrValue *instruction) {
    LlvmValue *arguments[5] = {0};
    const IrValue *input = instruction->operands[0], *where = instruction->operands[instruction->operand_count - 1];
    const DxilElement *element = input->op == IR_LOAD ? locate(emitter, input->operands[0], arguments).element : NULL;
    const char *fault =
        element ? interpolation_fault(instruction, element) : "the attribute must be an input of the shader";
    if (fault)
        report_fatal(emitter->context, instruction->location, "%s", fault);
    LlvmType *type = emitter->scalar_types[input->type->scalar];
    if (instruction->op == IR_INPUT_AT_VERTEX)
        return dx_single(emitter, input_at_vertex(emitter, type, arguments, dx_index(emitter, where)));
    DxOp op = DX_INPUT_AT_CENTROID;
    if (instruction->op != IR_INTERPOLATE_AT_CENTROID) {
        op = instruction->op == IR_INTERPOLATE_AT_SAMPLE ? DX_INPUT_AT_SAMPLE : DX_INPUT_AT_OFFSET;
        memcpy(arguments + 3, dx_scalars(emitter, where), ir_type_width(where->type) * sizeof(LlvmValue *));
    }
    return dx_single(emitter, dx_call(emitter, op, type, arguments, COUNT_OF(arguments)));
}

LlvmValue **dx_emit_barrier(DxEmitter *emitter, IrValue *instruction) {
    DxilBarrier barrier =
        dxil_barrier_of(instruction->immediate, emitter->entry_point ? emitter->entry_point->source : NULL,
                        emitter->summary->options->shader_model);
    if (!barrier.mode && !barrier.memory && !barrier.semantics)
        return NULL;
    LlvmValue *call = barrier.mode ? DX_CALL(emitter, DX_BARRIER, NULL, dx_i32(emitter, barrier.mode))
                                   : DX_CALL(emitter, DX_MEMORY_BARRIER, NULL, dx_i32(emitter, barrier.memory),
                                             dx_i32(emitter, barrier.semantics));
    call->bits |= barrier.needs_group ? FLAG(GROUP) : 0;
    return NULL;
}

void dx_track_helper_lanes(DxEmitter *emitter) {
    if (emitter->helper_state || emitter->model >= 6 || emitter->stage != STAGE_PIXEL)
        return;
    emitter->helper_state = llvm_allocate(&emitter->code, emitter->i32);
    llvm_store(&emitter->code, emitter->helper_state, dx_call(emitter, DX_COVERAGE, emitter->i32, NULL, 0));
}

LlvmValue **dx_emit_discard(DxEmitter *emitter, IrValue *instruction) {
    (void)instruction;
    if (emitter->helper_state)
        llvm_store(&emitter->code, emitter->helper_state, dx_i32(emitter, 0));
    DX_CALL(emitter, DX_DISCARD, NULL, dx_bool(emitter, true));
    return NULL;
}

LlvmValue **dx_emit_stream(DxEmitter *emitter, IrValue *instruction) {
    DX_CALL(emitter, instruction->op == IR_EMIT_VERTEX ? DX_EMIT_VERTEX : DX_END_STRIP, NULL,
            dx_i8(emitter, ir_pointer_root(instruction->operands[0])->global->index));
    return NULL;
}

/* How the shader's own value is read, then that of a ray query's candidate, of its committed hit, and of a hit object.
 */
#define OF_HIT(name) \
    { DX_##name, DX_CANDIDATE_##name, DX_COMMITTED_##name, DX_HIT_##name }
#define OF_RAY(name) \
    { DX_##name, DX_QUERY_##name, DX_QUERY_##name, DX_HIT_##name }
#define OF_QUERY(name) \
    { DX_NONE, DX_CANDIDATE_##name, DX_COMMITTED_##name }

enum { BY_SHADER, BY_CANDIDATE, BY_COMMITTED, BY_HIT_OBJECT, READER_COUNT };

static const uint16_t readers[SYSTEM_COUNT][READER_COUNT] = {
    [SYSTEM_START_VERTEX] = {DX_START_VERTEX},
    [SYSTEM_START_INSTANCE] = {DX_START_INSTANCE},
    [SYSTEM_PRIMITIVE_ID] = {DX_PRIMITIVE_ID},
    [SYSTEM_SAMPLE_INDEX] = {DX_SAMPLE_INDEX},
    [SYSTEM_COVERAGE] = {DX_COVERAGE},
    [SYSTEM_INNER_COVERAGE] = {DX_INNER_COVERAGE},
    [SYSTEM_VIEW_ID] = {DX_VIEW_ID},
    [SYSTEM_GEOMETRY_INSTANCE_ID] = {DX_GEOMETRY_INSTANCE_ID},
    [SYSTEM_CONTROL_POINT_ID] = {DX_CONTROL_POINT_ID},
    [SYSTEM_DOMAIN_LOCATION] = {DX_DOMAIN_LOCATION},
    [SYSTEM_DISPATCH_THREAD_ID] = {DX_THREAD_ID},
    [SYSTEM_GROUP_ID] = {DX_GROUP_ID},
    [SYSTEM_GROUP_THREAD_ID] = {DX_GROUP_THREAD_ID},
    [SYSTEM_GROUP_INDEX] = {DX_GROUP_INDEX},
    [SYSTEM_IS_HELPER_LANE] = {DX_IS_HELPER_LANE},
    [SYSTEM_LANE_INDEX] = {DX_LANE_INDEX},
    [SYSTEM_LANE_COUNT] = {DX_LANE_COUNT},
    [SYSTEM_WAVE_INDEX] = {DX_WAVE_INDEX},
    [SYSTEM_WAVE_COUNT] = {DX_WAVE_COUNT},
    [SYSTEM_LAUNCH_INDEX] = {DX_LAUNCH_INDEX},
    [SYSTEM_LAUNCH_SIZE] = {DX_LAUNCH_SIZE},
    [SYSTEM_HIT_KIND] = {DX_HIT_KIND, [BY_HIT_OBJECT] = DX_HIT_HIT_KIND},
    [SYSTEM_RAY_FLAGS] = OF_RAY(RAY_FLAGS),
    [SYSTEM_RAY_T_MINIMUM] = OF_RAY(T_MINIMUM),
    [SYSTEM_WORLD_RAY_ORIGIN] = OF_RAY(WORLD_ORIGIN),
    [SYSTEM_WORLD_RAY_DIRECTION] = OF_RAY(WORLD_DIRECTION),
    [SYSTEM_RAY_T] = OF_HIT(RAY_T),
    [SYSTEM_OBJECT_RAY_ORIGIN] = OF_HIT(OBJECT_ORIGIN),
    [SYSTEM_OBJECT_RAY_DIRECTION] = OF_HIT(OBJECT_DIRECTION),
    [SYSTEM_OBJECT_TO_WORLD] = OF_HIT(OBJECT_TO_WORLD),
    [SYSTEM_WORLD_TO_OBJECT] = OF_HIT(WORLD_TO_OBJECT),
    [SYSTEM_HIT_INSTANCE_INDEX] = OF_HIT(INSTANCE_INDEX),
    [SYSTEM_HIT_INSTANCE_ID] = OF_HIT(INSTANCE_ID),
    [SYSTEM_HIT_GEOMETRY_INDEX] = OF_HIT(GEOMETRY_INDEX),
    [SYSTEM_HIT_PRIMITIVE_INDEX] = OF_HIT(PRIMITIVE_INDEX),
    [SYSTEM_HIT_TYPE] = OF_QUERY(TYPE),
    [SYSTEM_HIT_GROUP_OFFSET] = OF_QUERY(GROUP_OFFSET),
    [SYSTEM_HIT_BARYCENTRICS] = OF_QUERY(BARYCENTRICS),
    [SYSTEM_HIT_IS_FRONT_FACE] = OF_QUERY(IS_FRONT_FACE),
    [SYSTEM_HIT_IS_OPAQUE] = {DX_NONE, DX_CANDIDATE_IS_NOT_OPAQUE},
    [SYSTEM_HIT_CLUSTER_ID] = OF_HIT(CLUSTER_ID),
    [SYSTEM_HIT_TRIANGLE_POSITIONS] = OF_HIT(CORNERS),
    [SYSTEM_HIT_IS_MISS] = {[BY_HIT_OBJECT] = DX_HIT_IS_MISS},
    [SYSTEM_HIT_IS_HIT] = {[BY_HIT_OBJECT] = DX_HIT_IS_HIT},
    [SYSTEM_HIT_IS_NOTHING] = {[BY_HIT_OBJECT] = DX_HIT_IS_NOTHING},
    [SYSTEM_HIT_SHADER_INDEX] = {[BY_HIT_OBJECT] = DX_HIT_SHADER_INDEX},
    [SYSTEM_REMAINING_RECURSION] = {DX_REMAINING_RECURSION},
    [SYSTEM_IS_DEBUGGED] = {DX_IS_DEBUGGED},
};

static LlvmValue *is_helper_lane_by_record(DxEmitter *emitter) {
    if (!emitter->helper_state)
        return dx_bool(emitter, false);
    return llvm_compare(&emitter->code, LLVM_EQUAL, llvm_load(&emitter->code, emitter->helper_state),
                        dx_i32(emitter, 0));
}

LlvmValue **dx_emit_system_value(DxEmitter *emitter, IrValue *instruction) {
    bool is_queried = instruction->op != IR_SYSTEM_VALUE;
    bool is_of_object = instruction->op == IR_HIT_PROPERTY;
    DxOp op = readers[instruction->immediate]
                     [is_of_object ? BY_HIT_OBJECT : is_queried + (instruction->op == IR_QUERY_COMMITTED)];
    if (!op)
        report_fatal(emitter->context, instruction->location, "DXIL cannot read the system value %s",
                     system_value_name(instruction->immediate));
    if (op == DX_IS_HELPER_LANE && emitter->model < 6 && emitter->stage != STAGE_NONE)
        return dx_single(emitter, is_helper_lane_by_record(emitter));
    const IrType *type = instruction->type;
    LlvmValue *arguments[3] = {0};
    if (is_queried)
        arguments[0] = is_of_object ? dx_scalar(emitter, instruction->operands[0])
                                    : dx_query_handle(emitter, instruction->operands[0]);
    if (dx_op_info[op].types[0] == 'N')
        return dx_split_vector(emitter, dx_call(emitter, op, emitter->f32, arguments, 1));
    LlvmValue **results = dx_new_scalars(emitter, type), **indices = arguments + is_queried;
    for (uint32_t i = 0; i < dx_contents(emitter, type)->count; i++) {
        if (type->kind == IR_TYPE_MATRIX) { /* The IR's rows are DXIL's columns. */
            indices[0] = dx_i32(emitter, i % type->element->count);
            indices[1] = (is_of_object ? dx_i32 : dx_i8)(emitter, i / type->element->count);
        } else {
            indices[0] = dx_op_info[op].types[1 + is_queried] == 'c' ? dx_i8(emitter, i) : dx_i32(emitter, i);
        }
        results[i] = dx_call(emitter, op, emitter->scalar_types[type->scalar], arguments, COUNT_OF(arguments));
    }
    if (op == DX_CANDIDATE_IS_NOT_OPAQUE)
        results[0] = llvm_binary(&emitter->code, LLVM_XOR, results[0], dx_bool(emitter, true));
    return results;
}

static const uint16_t direct_operations[IR_OP_COUNT] = {
    [IR_IGNORE_HIT] = DX_IGNORE_HIT,
    [IR_ACCEPT_HIT_AND_END_SEARCH] = DX_ACCEPT_HIT,
    [IR_DISPATCH_MESH] = DX_DISPATCH_MESH,
    [IR_TARGET_SAMPLE_COUNT] = DX_TARGET_SAMPLE_COUNT,
    [IR_SET_MESH_COUNTS] = DX_SET_MESH_COUNTS,
    [IR_TRACE_RAY] = DX_TRACE_RAY,
    [IR_CALL_SHADER] = DX_CALL_SHADER,
    [IR_REPORT_HIT] = DX_REPORT_HIT,
    [IR_QUERY_TRACE] = DX_QUERY_TRACE,
    [IR_QUERY_PROCEED] = DX_QUERY_PROCEED,
    [IR_QUERY_ABORT] = DX_QUERY_ABORT,
    [IR_QUERY_COMMIT_TRIANGLE] = DX_QUERY_COMMIT_TRIANGLE,
    [IR_QUERY_COMMIT_PROCEDURAL] = DX_QUERY_COMMIT_PROCEDURAL,
    [IR_DEBUG_BREAK] = DX_DEBUG_BREAK,
};

/* The arguments are the operands' scalars, but for a ray query, and a last one that is passed by its address. */
LlvmValue **dx_emit_direct(DxEmitter *emitter, IrValue *instruction) {
    DxOp op = direct_operations[instruction->op];
    bool has_query = instruction->op >= IR_QUERY_TRACE && instruction->operand_count,
         has_payload = strchr(dx_op_info[op].types + 1, 'o');
    LlvmValues arguments = {0};
    if (has_query)
        ARRAY_PUSH(emitter->arena, arguments, dx_query_handle(emitter, instruction->operands[0]));
    dx_append_scalars(emitter, &arguments, instruction->operands + has_query,
                      instruction->operand_count - has_query - has_payload);
    if (!has_payload)
        return dx_single(emitter, dx_call(emitter, op, emitter->i1, arguments.items, arguments.count));
    IrValue *payload = instruction->operands[instruction->operand_count - 1];
    bool is_pointer = payload->type->kind == IR_TYPE_POINTER;
    if ((is_pointer ? payload->type->element : payload->type)->kind != IR_TYPE_STRUCT)
        report_fatal(emitter->context, instruction->location, "a payload or a hit's attributes must be a struct");
    LlvmValue *address = is_pointer ? dx_whole_pointer(emitter, payload)
                                    : dx_spill(emitter, payload->type, dx_scalars(emitter, payload));
    if (!address)
        report_fatal(emitter->context, instruction->location, "the payload must be a local or a groupshared variable");
    ARRAY_PUSH(emitter->arena, arguments, address);
    LlvmValue *call = dx_call(emitter, op, address->type, arguments.items, arguments.count);
    return instruction->type == payload->type ? dx_load_shaped(emitter, address, payload->type)
                                              : dx_single(emitter, call);
}

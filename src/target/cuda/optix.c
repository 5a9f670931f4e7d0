/* The ray tracing stages as OptiX programs.
 *
 * A payload travels as its bytes, in registers, as Slang's does; one that needs more than there are travels as a
 * pointer. Hit attributes take one register for each scalar. */
#include "pass/legalize/hit_objects.h"
#include "target/cuda/target.h"

enum {
    PAYLOAD_REGISTERS = 32,
    ATTRIBUTE_REGISTERS = 8,
    RAY_FLAGS_THAT_SKIP = 0x300 /* Triangles and procedural primitives. OptiX shares the lower flags. */
};

typedef struct Program {
    Cuda *cuda;
    Map refused;      /* The types of attributes, and the places, that have had an error. */
    IrValue *payload; /* The variable that stands for the one that the current function receives, or NULL. */
} Program;

static IrValue *numbered(IrBuilder *builder, const char *name, uint32_t number, IrValue *argument) {
    const char *pattern = format_string(builder->module->arena, "%s_%u($*)", name, number);
    return argument ? NATIVE(builder, pattern, EFFECT, ir_type_void(builder->module), argument)
                    : native_value(builder, pattern, IR_TRAIT_READS, word_type(builder));
}

/* Hit attributes. */

typedef struct Leaves {
    IrBuilder *builder;
    IrValue *registers[ATTRIBUTE_REGISTERS];
    uint32_t count;
    bool are_of_hit_object;
    const IrType *unfit; /* The first leaf that no register can hold. */
} Leaves;

static IrValue *move_leaf(Leaves *leaves, const IrType *type, IrValue *value) {
    IrBuilder *builder = leaves->builder;
    bool is_float = scalar_is_float(type->scalar);
    if (type->kind != IR_TYPE_SCALAR || scalar_bits(type->scalar) > 32 || type->scalar == SCALAR_F16)
        leaves->unfit = leaves->unfit ? leaves->unfit : type;
    uint32_t index = leaves->count++;
    if (leaves->unfit || index >= ATTRIBUTE_REGISTERS)
        return ir_undefined(builder->module, type);
    if (value)
        return leaves->registers[index] =
                   is_float ? ir_bitcast(builder, value, word_type(builder)) : ir_convert(builder, value, SCALAR_U32);
    IrValue *word =
        numbered(builder, leaves->are_of_hit_object ? "optixHitObjectGetAttribute" : "optixGetAttribute", index, NULL);
    return is_float ? ir_bitcast(builder, word, type) : ir_convert(builder, word, type->scalar);
}

/* The one order of leaves. It puts `value` into registers or, without one, returns what the registers hold. */
static IrValue *walk_leaves(Leaves *leaves, const IrType *type, IrValue *value) {
    IrBuilder *builder = leaves->builder;
    if (!ir_type_is_composite(type))
        return move_leaf(leaves, type, value);
    IrValue **members = NEW_ARRAY(&builder->module->context->scratch, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = walk_leaves(leaves, ir_type_member(type, i), value ? ir_extract(builder, value, i) : NULL);
    return value ? value : ir_construct(builder, type, members);
}

/* Whether the key is new to the set of what was refused. */
static bool refuse(Program *program, uint64_t key) {
    bool is_new = !map_get(&program->refused, key);
    map_put(program->cuda->module->arena, &program->refused, key, program);
    return is_new;
}

/* A hit shader complains only of a type that no call has complained of. */
static bool check_leaves(Program *program, const Leaves *leaves, const IrType *type, bool is_call) {
    IrModule *module = program->cuda->module;
    Location location = leaves->builder->location;
    if (!leaves->unfit && leaves->count <= ATTRIBUTE_REGISTERS)
        return true;
    if (!(refuse(program, (uintptr_t)type) || is_call) || !refuse(program, (uint64_t)location << 1 | 1))
        return false;
    if (leaves->unfit)
        report_error(
            module->context, location,
            "E55216: OptiX hit attributes cannot hold a %s; each must be a float, a bool or an integer of up to "
            "32 bits",
            leaves->unfit->kind == IR_TYPE_SCALAR ? cuda_numeric_name(module->arena, leaves->unfit)
                                                  : "pointer or a resource");
    else
        report_error(module->context, location, "E55217: these hit attributes need %u registers, and OptiX has %d",
                     leaves->count, ATTRIBUTE_REGISTERS);
    return false;
}

static IrValue *report_hit(Program *program, IrBuilder *builder, IrValue *instruction) {
    IrValue *attributes = instruction->operands[2];
    Leaves leaves = {.builder = builder};
    walk_leaves(&leaves, attributes->type, attributes);
    if (!check_leaves(program, &leaves, attributes->type, true))
        return instruction;
    IrValue *operands[2 + ATTRIBUTE_REGISTERS] = {instruction->operands[0], instruction->operands[1]};
    memcpy(operands + 2, leaves.registers, sizeof leaves.registers);
    return ir_call_native(builder, "optixReportIntersection($*)", EFFECT, instruction->type, operands,
                          2 + leaves.count);
}

/* Payloads. */

/* An array of words, or NULL if the payload is too large for the registers. */
static const IrType *registers_for(Cuda *cuda, const IrType *payload) {
    uint64_t count = (cuda_footprint(cuda, payload).size + 3) / 4;
    return count > PAYLOAD_REGISTERS
               ? NULL
               : ir_type_array(cuda->module, ir_type_scalar(cuda->module, SCALAR_U32), (uint32_t)count);
}

static IrValue *same_bytes(IrBuilder *builder, IrValue *value, const IrType *type) {
    return NATIVE(builder, "bit_cast<$T>($0)", 0, type, value);
}

static IrValue *variable_with(IrBuilder *builder, IrValue *value, const char *name) {
    IrValue *variable = ir_variable(builder, value->type, name_from(&builder->module->context->names, name));
    ir_store(builder, variable, value);
    return variable;
}

enum { TRACE_ARGUMENTS = 11 };

/* The payload's registers follow the other operands, which have room for them. Returns what the payload becomes. */
static IrValue *call_with_payload(Cuda *cuda, IrBuilder *builder, const char *pattern, IrValue **operands,
                                  uint32_t count, IrValue *value) {
    IrModule *module = builder->module;
    const IrType *words = registers_for(cuda, value->type);
    IrValue *payload = words ? NULL : variable_with(builder, value, "payload");
    IrValue *contents =
        words ? same_bytes(builder, value, words)
              : NATIVE(builder, "split_pointer(&$0)", EFFECT, ir_type_array(module, word_type(builder), 2), payload);
    IrValue *registers = variable_with(builder, contents, "registers");
    for (uint32_t i = 0; i < contents->type->count; i++)
        operands[count++] = ir_access_member(builder, registers, i);
    ir_call_native(builder, pattern, EFFECT, ir_type_void(module), operands, count);
    return words ? same_bytes(builder, ir_load(builder, registers), value->type) : ir_load(builder, payload);
}

static IrValue *trace_ray(Cuda *cuda, IrBuilder *builder, const IrValue *instruction) {
    enum { STRUCTURE, FLAGS, MASK, OFFSET, STRIDE, MISS, ORIGIN, LEAST, DIRECTION, GREATEST, PAYLOAD };
    IrModule *module = builder->module;
    IrValue *const *given = instruction->operands;
    if (given[FLAGS]->op == IR_CONSTANT && given[FLAGS]->number & RAY_FLAGS_THAT_SKIP)
        report_error(module->context, instruction->location, "OptiX has no ray flags that skip a kind of primitive");
    IrValue *operands[TRACE_ARGUMENTS + PAYLOAD_REGISTERS] = {given[STRUCTURE],
                                                              given[ORIGIN],
                                                              given[DIRECTION],
                                                              given[LEAST],
                                                              given[GREATEST],
                                                              ir_constant(module, SCALAR_F32, 0),
                                                              ir_with_number(builder, IR_AND, given[MASK], 0xFF),
                                                              given[FLAGS],
                                                              ir_with_number(builder, IR_AND, given[OFFSET], 0xF),
                                                              ir_with_number(builder, IR_AND, given[STRIDE], 0xF),
                                                              ir_with_number(builder, IR_AND, given[MISS], 0xFFFF)};
    return call_with_payload(cuda, builder, instruction->op == IR_HIT_TRACE ? "optixTraverse($*)" : "optixTrace($*)",
                             operands, TRACE_ARGUMENTS, given[PAYLOAD]);
}

static IrValue *call_shader(IrBuilder *builder, const IrValue *instruction) {
    IrValue *data = variable_with(builder, instruction->operands[1], "data");
    NATIVE(builder, "optixDirectCall<void>($0, &$1)", EFFECT, ir_type_void(builder->module), instruction->operands[0],
           data);
    return ir_load(builder, data);
}

static IrValue *distant_payload(IrBuilder *builder, const IrType *type) {
    return native_value(builder, "distant_payload<$T>()", 0, ir_type_pointer(builder->module, type));
}

static IrValue *receive_payload(Cuda *cuda, IrBuilder *builder, const IrType *type) {
    const IrType *words = registers_for(cuda, type);
    if (!words)
        return ir_load(builder, distant_payload(builder, type));
    IrValue *registers[PAYLOAD_REGISTERS];
    for (uint32_t i = 0; i < words->count; i++)
        registers[i] = numbered(builder, "optixGetPayload", i, NULL);
    return same_bytes(builder, ir_construct(builder, words, registers), type);
}

static void return_payload(Cuda *cuda, IrBuilder *builder, IrValue *payload) {
    const IrType *words = registers_for(cuda, payload->type);
    if (!words) {
        ir_store(builder, distant_payload(builder, payload->type), payload);
        return;
    }
    IrValue *registers = same_bytes(builder, payload, words);
    for (uint32_t i = 0; i < words->count; i++)
        numbered(builder, "optixSetPayload", i, ir_extract(builder, registers, i));
}

/* Hit objects. OptiX has one, which its functions fill and read. */

static const char *const hit_properties[SYSTEM_COUNT] = {
    [SYSTEM_HIT_IS_MISS] = "optixHitObjectIsMiss()",
    [SYSTEM_HIT_IS_HIT] = "optixHitObjectIsHit()",
    [SYSTEM_HIT_IS_NOTHING] = "optixHitObjectIsNop()",
    [SYSTEM_HIT_KIND] = "optixHitObjectGetHitKind()",
    [SYSTEM_RAY_FLAGS] = "optixHitObjectGetRayFlags()",
    [SYSTEM_RAY_T_MINIMUM] = "optixHitObjectGetRayTmin()",
    [SYSTEM_RAY_T] = "optixHitObjectGetRayTmax()",
    [SYSTEM_WORLD_RAY_ORIGIN] = "optixHitObjectGetWorldRayOrigin()",
    [SYSTEM_WORLD_RAY_DIRECTION] = "optixHitObjectGetWorldRayDirection()",
    [SYSTEM_OBJECT_RAY_ORIGIN] =
        "optixHitObjectTransformPointFromWorldToObjectSpace(optixHitObjectGetWorldRayOrigin())",
    [SYSTEM_OBJECT_RAY_DIRECTION] =
        "optixHitObjectTransformVectorFromWorldToObjectSpace(optixHitObjectGetWorldRayDirection())",
    [SYSTEM_OBJECT_TO_WORLD] = "transform_by_columns<optixHitObjectGetObjectToWorldTransformMatrix>()",
    [SYSTEM_WORLD_TO_OBJECT] = "transform_by_columns<optixHitObjectGetWorldToObjectTransformMatrix>()",
    [SYSTEM_HIT_INSTANCE_INDEX] = "optixHitObjectGetInstanceIndex()",
    [SYSTEM_HIT_INSTANCE_ID] = "optixHitObjectGetInstanceId()",
    [SYSTEM_HIT_GEOMETRY_INDEX] = "optixHitObjectGetSbtGASIndex()",
    [SYSTEM_HIT_PRIMITIVE_INDEX] = "optixHitObjectGetPrimitiveIndex()",
    [SYSTEM_HIT_SHADER_INDEX] = "optixHitObjectGetSbtRecordIndex()",
};

static IrValue *hit_attributes(Program *program, IrBuilder *builder, const IrType *type) {
    Leaves leaves = {.builder = builder, .are_of_hit_object = true};
    IrValue *attributes = walk_leaves(&leaves, type, NULL);
    check_leaves(program, &leaves, type, true);
    return attributes;
}

static IrValue *lower_hit_operation(void *state, IrBuilder *builder, const IrValue *instruction, IrValue *place) {
    Program *program = state;
    IrValue *const *operands = instruction->operands, *registers[PAYLOAD_REGISTERS];
    const IrType *type = instruction->type, *nothing = ir_type_void(builder->module);
    (void)place;
    switch (instruction->op) {
    case IR_ZERO: return native_value(builder, "optixMakeNopHitObject()", EFFECT, nothing);
    case IR_HIT_TRACE: return trace_ray(program->cuda, builder, instruction);
    case IR_HIT_MISS:
        return ir_call_native(builder, "optixMakeMissHitObject($1, $2, $4, $3, $5, 0.0f, $0)", EFFECT, nothing,
                              operands, instruction->operand_count);
    case IR_HIT_INVOKE: return call_with_payload(program->cuda, builder, "optixInvoke($*)", registers, 0, operands[1]);
    case IR_HIT_PROPERTY: return native_value(builder, hit_properties[instruction->immediate], IR_TRAIT_READS, type);
    case IR_HIT_ATTRIBUTES: return hit_attributes(program, builder, type);
    case IR_HIT_WITH_SHADER_INDEX:
        return NATIVE(builder, "optixHitObjectSetSbtRecordIndex($0)", EFFECT, nothing, operands[1]);
    case IR_HIT_ROOT_CONSTANT:
        return NATIVE(builder, "(*(unsigned *)(optixHitObjectGetSbtDataPointer() + $0))", IR_TRAIT_READS, type,
                      operands[1]);
    case IR_REORDER: return NATIVE(builder, "optixReorder($*)", EFFECT, nothing, operands[1], operands[2]);
    default: report_error(builder->module->context, builder->location, "OptiX has no ray queries"); return NULL;
    }
}

/* The rest. */

static const char *query_of(SystemValue system, uint32_t stages) {
    static const char *const queries[SYSTEM_COUNT] = {
        [SYSTEM_LAUNCH_INDEX] = "optixGetLaunchIndex()",
        [SYSTEM_LAUNCH_SIZE] = "optixGetLaunchDimensions()",
        [SYSTEM_HIT_KIND] = "optixGetHitKind()",
        [SYSTEM_RAY_FLAGS] = "optixGetRayFlags()",
        [SYSTEM_RAY_T_MINIMUM] = "optixGetRayTmin()",
        [SYSTEM_RAY_T] = "optixGetRayTmax()",
        [SYSTEM_WORLD_RAY_ORIGIN] = "optixGetWorldRayOrigin()",
        [SYSTEM_WORLD_RAY_DIRECTION] = "optixGetWorldRayDirection()",
        [SYSTEM_OBJECT_RAY_ORIGIN] = "optixGetObjectRayOrigin()",
        [SYSTEM_OBJECT_RAY_DIRECTION] = "optixGetObjectRayDirection()",
        [SYSTEM_OBJECT_TO_WORLD] = "transform_by_columns<optixGetObjectToWorldTransformMatrix>()",
        [SYSTEM_WORLD_TO_OBJECT] = "transform_by_columns<optixGetWorldToObjectTransformMatrix>()",
        [SYSTEM_HIT_INSTANCE_INDEX] = "optixGetInstanceIndex()",
        [SYSTEM_HIT_INSTANCE_ID] = "optixGetInstanceId()",
        [SYSTEM_HIT_GEOMETRY_INDEX] = "optixGetSbtGASIndex()",
        [SYSTEM_HIT_PRIMITIVE_INDEX] = "optixGetPrimitiveIndex()",
    };
    /* A closest-hit program has only the ray in world space. */
    if (stages & STAGE_BIT(STAGE_CLOSEST_HIT) && system == SYSTEM_OBJECT_RAY_ORIGIN)
        return "optixTransformPointFromWorldToObjectSpace(optixGetWorldRayOrigin())";
    if (stages & STAGE_BIT(STAGE_CLOSEST_HIT) && system == SYSTEM_OBJECT_RAY_DIRECTION)
        return "optixTransformVectorFromWorldToObjectSpace(optixGetWorldRayDirection())";
    return queries[system];
}

static IrValue *end_invocation(Program *program, IrBuilder *builder, IrValue *terminator) {
    if (program->payload)
        return_payload(program->cuda, builder, ir_load(builder, program->payload));
    if (terminator->op != IR_RETURN)
        native_value(builder, terminator->op == IR_IGNORE_HIT ? "optixIgnoreIntersection()" : "optixTerminateRay()",
                     EFFECT, terminator->type);
    terminator->op = IR_RETURN;
    return terminator;
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    Program *program = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    switch (instruction->op) {
    case IR_SYSTEM_VALUE: {
        const char *query =
            query_of((SystemValue)instruction->immediate, facts_of(program->cuda, rewriter->function)->stages);
        return query ? native_value(builder, query, IR_TRAIT_READS, instruction->type) : instruction;
    }
    case IR_TRACE_RAY: return trace_ray(program->cuda, builder, instruction);
    case IR_CALL_SHADER: return call_shader(builder, instruction);
    case IR_REPORT_HIT: return report_hit(program, builder, instruction);
    case IR_IGNORE_HIT:
    case IR_ACCEPT_HIT_AND_END_SEARCH:
    case IR_RETURN: return end_invocation(program, builder, instruction);
    default: return instruction;
    }
}

static IrValue *receive(Program *program, IrBuilder *builder, const IrGlobal *global) {
    const IrType *type = global->field.type;
    builder->location = global->field.location;
    if (global->role == ROLE_CALLABLE_DATA)
        return native_value(builder, "(*callable_data)", 0, global->pointer->type);
    IrValue *variable = ir_variable(builder, type, global->field.name);
    if (global->role == ROLE_RAY_PAYLOAD) {
        ir_store(builder, variable, receive_payload(program->cuda, builder, type));
        return program->payload = variable;
    }
    Leaves leaves = {.builder = builder};
    ir_store(builder, variable, walk_leaves(&leaves, type, NULL));
    check_leaves(program, &leaves, type, false);
    return variable;
}

static void lower_function(Program *program, IrFunction *function, IrGlobalList received) {
    IrModule *module = program->cuda->module;
    IrRegion start = {0};
    IrBuilder builder = {.module = module, .region = &start};
    program->payload = NULL;
    ARRAY_EACH (i, received)
        received.items[i]->pointer->replacement = receive(program, &builder, received.items[i]);
    if (start.first) {
        start.last->next = function->body.first;
        function->body.first = start.first;
    }
    ir_rewrite_function(&(IrRewriter){.visit = visit, .state = program}, module, function);
}

/* Programs that receive attributes come last, so that a call to report them gets the error. */
void cuda_lower_optix(Cuda *cuda) {
    Program program = {.cuda = cuda};
    place_hit_objects(cuda->module, (HitPlaces){lower_hit_operation, &program, .has_only_one = true});
    for (int receives = 0; receives < 2 && cuda->uses_optix; receives++) {
        ARRAY_EACH (i, cuda->module->functions) {
            IrFunction *function = cuda->module->functions.items[i];
            const IrEntryPoint *entry_point = facts_of(cuda, function)->entry_point;
            IrGlobalList received =
                entry_point && entry_point->stage != STAGE_COMPUTE ? entry_point->stage_globals : (IrGlobalList){0};
            if ((received.count != 0) == receives)
                lower_function(&program, function, received);
        }
    }
}

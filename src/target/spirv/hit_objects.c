/* Hit objects, by SPV_EXT_shader_invocation_reorder or by Nvidia's extension before it. Their operations become inline
 * SPIR-V, and inline SPIR-V that takes or gives a hit object gets a pointer to one as its first operand. */
#include "pass/legalize/hit_objects.h"
#include "ir/inline_spirv.h"
#include "target/spirv/choices.h"
#include "target/spirv/numbers.h"
#include "target/spirv/passes.h"

/* An opcode is 0 where that extension has none. */
typedef struct Twins {
    uint16_t common, nvidia;
} Twins;

static const Twins twins[] = {
    {SpvOpHitObjectTraceRayEXT, SpvOpHitObjectTraceRayNV},
    {SpvOpHitObjectTraceRayMotionEXT, SpvOpHitObjectTraceRayMotionNV},
    {SpvOpHitObjectRecordEmptyEXT, SpvOpHitObjectRecordEmptyNV},
    {SpvOpHitObjectRecordMissEXT, SpvOpHitObjectRecordMissNV},
    {SpvOpHitObjectRecordMissMotionEXT, SpvOpHitObjectRecordMissMotionNV},
    {SpvOpHitObjectExecuteShaderEXT, SpvOpHitObjectExecuteShaderNV},
    {SpvOpHitObjectGetAttributesEXT, SpvOpHitObjectGetAttributesNV},
    {SpvOpHitObjectGetCurrentTimeEXT, SpvOpHitObjectGetCurrentTimeNV},
    {SpvOpHitObjectGetShaderRecordBufferHandleEXT, SpvOpHitObjectGetShaderRecordBufferHandleNV},
    {SpvOpReorderThreadWithHintEXT, SpvOpReorderThreadWithHintNV},
    {SpvOpReorderThreadWithHitObjectEXT, SpvOpReorderThreadWithHitObjectNV},
    {SpvOpHitObjectRecordFromQueryEXT, 0},
    {SpvOpHitObjectSetShaderBindingTableRecordIndexEXT, 0},
    {0, SpvOpHitObjectIsSphereHitNV},
    {0, SpvOpHitObjectIsLSSHitNV},
    {0, SpvOpHitObjectGetSpherePositionNV},
    {0, SpvOpHitObjectGetSphereRadiusNV},
    {0, SpvOpHitObjectGetLSSPositionsNV},
    {0, SpvOpHitObjectGetLSSRadiiNV},
    {0, SpvOpHitObjectRecordHitNV},
    {0, SpvOpHitObjectRecordHitMotionNV},
    {0, SpvOpHitObjectRecordHitWithIndexNV},
    {0, SpvOpHitObjectRecordHitWithIndexMotionNV}};

static const Twins properties[SYSTEM_COUNT] = {
    [SYSTEM_HIT_IS_MISS] = {SpvOpHitObjectIsMissEXT, SpvOpHitObjectIsMissNV},
    [SYSTEM_HIT_IS_HIT] = {SpvOpHitObjectIsHitEXT, SpvOpHitObjectIsHitNV},
    [SYSTEM_HIT_IS_NOTHING] = {SpvOpHitObjectIsEmptyEXT, SpvOpHitObjectIsEmptyNV},
    [SYSTEM_RAY_FLAGS] = {SpvOpHitObjectGetRayFlagsEXT, 0},
    [SYSTEM_RAY_T_MINIMUM] = {SpvOpHitObjectGetRayTMinEXT, SpvOpHitObjectGetRayTMinNV},
    [SYSTEM_RAY_T] = {SpvOpHitObjectGetRayTMaxEXT, SpvOpHitObjectGetRayTMaxNV},
    [SYSTEM_WORLD_RAY_ORIGIN] = {SpvOpHitObjectGetWorldRayOriginEXT, SpvOpHitObjectGetWorldRayOriginNV},
    [SYSTEM_WORLD_RAY_DIRECTION] = {SpvOpHitObjectGetWorldRayDirectionEXT, SpvOpHitObjectGetWorldRayDirectionNV},
    [SYSTEM_OBJECT_RAY_ORIGIN] = {SpvOpHitObjectGetObjectRayOriginEXT, SpvOpHitObjectGetObjectRayOriginNV},
    [SYSTEM_OBJECT_RAY_DIRECTION] = {SpvOpHitObjectGetObjectRayDirectionEXT, SpvOpHitObjectGetObjectRayDirectionNV},
    [SYSTEM_OBJECT_TO_WORLD] = {SpvOpHitObjectGetObjectToWorldEXT, SpvOpHitObjectGetObjectToWorldNV},
    [SYSTEM_WORLD_TO_OBJECT] = {SpvOpHitObjectGetWorldToObjectEXT, SpvOpHitObjectGetWorldToObjectNV},
    [SYSTEM_HIT_GEOMETRY_INDEX] = {SpvOpHitObjectGetGeometryIndexEXT, SpvOpHitObjectGetGeometryIndexNV},
    [SYSTEM_HIT_INSTANCE_INDEX] = {SpvOpHitObjectGetInstanceIdEXT, SpvOpHitObjectGetInstanceIdNV},
    [SYSTEM_HIT_INSTANCE_ID] = {SpvOpHitObjectGetInstanceCustomIndexEXT, SpvOpHitObjectGetInstanceCustomIndexNV},
    [SYSTEM_HIT_PRIMITIVE_INDEX] = {SpvOpHitObjectGetPrimitiveIndexEXT, SpvOpHitObjectGetPrimitiveIndexNV},
    [SYSTEM_HIT_KIND] = {SpvOpHitObjectGetHitKindEXT, SpvOpHitObjectGetHitKindNV},
    [SYSTEM_HIT_SHADER_INDEX] = {SpvOpHitObjectGetShaderBindingTableRecordIndexEXT,
                                 SpvOpHitObjectGetShaderBindingTableRecordIndexNV},
    [SYSTEM_HIT_CLUSTER_ID] = {0, SpvOpHitObjectGetClusterIdNV},
    [SYSTEM_HIT_TRIANGLE_POSITIONS] = {SpvOpHitObjectGetIntersectionTriangleVertexPositionsEXT, 0}};

typedef struct Hits {
    bool is_nvidia;
    Map variables; /* By storage class and type. */
} Hits;

/* An instruction that is being put together. */
typedef struct Operation {
    Hits *hits;
    IrBuilder *builder;
    IrInline definition;
    IrValueList operands;
} Operation;

static void add(Operation *operation, IrValue *operand) {
    ARRAY_PUSH(operation->builder->module->arena, operation->operands, operand);
}

static void add_operands(Operation *operation, const IrValue *instruction, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        add(operation, instruction->operands[i]);
}

static IrValue *add_variable(Operation *operation, SpvStorageClass storage, const IrType *type) {
    IrModule *module = operation->builder->module;
    uint64_t key = (uint64_t)storage << 32 | type->id;
    IrGlobal *global = map_get(&operation->hits->variables, key);
    if (!global) {
        global = ir_global_create(module, ir_field(NULL, type, operation->builder->location), SPACE_INLINE);
        global->index = storage;
        map_put(module->arena, &operation->hits->variables, key, global);
    }
    add(operation, global->pointer);
    return global->pointer;
}

static void require(Operation *operation, SpvCapability capability) {
    IrAnnotation annotation = {
        operation->definition.annotations, ANNOTATION_CAPABILITY, operation->builder->location, 1, {capability}, NULL};
    operation->definition.annotations = arena_copy(operation->builder->module->arena, &annotation, sizeof annotation);
}

static IrValue *build_twin(Operation *operation, Twins opcodes, const IrType *type) {
    IrModule *module = operation->builder->module;
    bool is_nvidia = operation->hits->is_nvidia;
    operation->definition.opcode = is_nvidia ? opcodes.nvidia : opcodes.common;
    if (!operation->definition.opcode)
        report_error(module->context, operation->builder->location,
                     "only SPV_%s_shader_invocation_reorder has this operation on a hit object; choose that with "
                     "'-capability spvShaderInvocationReorder%s'",
                     is_nvidia ? "EXT" : "NV", is_nvidia ? "EXT" : "NV");
    IrValue **operands = operation->operands.items;
    if (is_nvidia && operation->operands.count > 1 &&
        (opcodes.common == SpvOpHitObjectRecordMissEXT || opcodes.common == SpvOpHitObjectRecordMissMotionEXT)) {
        operands[1] = operands[0]; /* It has no ray flags. */
        operands++;
        operation->operands.count--;
    }
    IrValue *built = ir_build(operation->builder, IR_INLINE_SPIRV, type ? type : ir_type_void(module), 0, operands,
                              operation->operands.count);
    built->definition = arena_copy(module->arena, &operation->definition, sizeof operation->definition);
    return built;
}

/* Without a type, it has no result. */
static IrValue *build(Operation *operation, uint32_t opcode, const IrType *type) {
    for (size_t i = 0; opcode && i < COUNT_OF(twins); i++)
        if (twins[i].common == opcode || (twins[i].nvidia == opcode && !twins[i].common))
            return build_twin(operation, twins[i], type);
    return build_twin(operation, (Twins){(uint16_t)opcode, (uint16_t)opcode}, type);
}

static IrValue *build_with_payload(Operation *operation, SpvOp opcode, IrValue *payload) {
    IrValue *variable = add_variable(operation, SpvStorageClassRayPayloadKHR, payload->type);
    ir_store(operation->builder, variable, payload);
    build(operation, opcode, NULL);
    return ir_load(operation->builder, variable);
}

static IrValue *build_with_attributes(Operation *operation, SpvOp opcode, const IrType *type) {
    IrValue *variable = add_variable(
        operation,
        operation->hits->is_nvidia ? SpvStorageClassHitObjectAttributeNV : SpvStorageClassHitObjectAttributeEXT, type);
    build(operation, opcode, NULL);
    return ir_load(operation->builder, variable);
}

static IrValue *build_inline(Operation *operation, const IrValue *instruction) {
    bool takes_hit = instruction->operand_count && instruction->operands[0]->type->kind == IR_TYPE_HIT_OBJECT;
    operation->definition = *instruction->definition;
    operation->definition.literals <<= !takes_hit;
    add_operands(operation, instruction, takes_hit, instruction->operand_count);
    return build(operation, operation->definition.opcode,
                 instruction->type->kind == IR_TYPE_HIT_OBJECT ? NULL : instruction->type);
}

static IrValue *build_reorder(Operation *operation, const IrValue *reorder) {
    bool has_hit = operation->operands.count;
    const IrValue *bits = reorder->operands[2];
    if (!has_hit || bits->op != IR_CONSTANT || bits->number)
        add_operands(operation, reorder, 1, 3);
    require(operation, operation->hits->is_nvidia ? SpvCapabilityShaderInvocationReorderNV
                                                  : SpvCapabilityShaderInvocationReorderEXT);
    return build(operation, has_hit ? SpvOpReorderThreadWithHitObjectEXT : SpvOpReorderThreadWithHintEXT, NULL);
}

static IrValue *lower(void *hits, IrBuilder *builder, const IrValue *instruction, IrValue *place) {
    IrModule *module = builder->module;
    Operation operation = {.hits = hits, .builder = builder};
    uint32_t count = instruction->operand_count;
    if (place)
        add(&operation, place);
    switch (instruction->op) {
    case IR_ZERO: return build(&operation, SpvOpHitObjectRecordEmptyEXT, NULL);
    case IR_INLINE_SPIRV: return build_inline(&operation, instruction);
    case IR_REORDER: return build_reorder(&operation, instruction);
    case IR_HIT_INVOKE: return build_with_payload(&operation, SpvOpHitObjectExecuteShaderEXT, instruction->operands[1]);
    case IR_HIT_ATTRIBUTES: return build_with_attributes(&operation, SpvOpHitObjectGetAttributesEXT, instruction->type);
    case IR_HIT_TRACE:
        add_operands(&operation, instruction, 0, count - 1);
        return build_with_payload(&operation, SpvOpHitObjectTraceRayEXT, instruction->operands[count - 1]);
    case IR_HIT_MISS:
        add_operands(&operation, instruction, 0, count);
        return build(&operation, SpvOpHitObjectRecordMissEXT, NULL);
    case IR_HIT_WITH_SHADER_INDEX:
        add(&operation, instruction->operands[1]);
        return build(&operation, SpvOpHitObjectSetShaderBindingTableRecordIndexEXT, NULL);
    case IR_HIT_PROPERTY:
        if (instruction->immediate == SYSTEM_HIT_CLUSTER_ID)
            require(&operation, SpvCapabilityRayTracingClusterAccelerationStructureNV);
        if (instruction->immediate == SYSTEM_HIT_TRIANGLE_POSITIONS)
            require(&operation, SpvCapabilityRayTracingPositionFetchKHR);
        return build_twin(&operation, properties[instruction->immediate], instruction->type);
    default: break;
    }
    if (instruction->op == IR_HIT_FROM_QUERY && count == 1) {
        add(&operation, instruction->operands[0]);
        add(&operation, ir_constant_u32(module, 0));
        return build_with_attributes(&operation, SpvOpHitObjectRecordFromQueryEXT,
                                     ir_type_vector(module, SCALAR_F32, 2));
    }
    report_error(module->context, builder->location, "SPIR-V cannot %s",
                 instruction->op == IR_HIT_FROM_QUERY ? "give a ray query's hit another kind"
                                                      : "load a constant from a local root table");
    return ir_undefined(module, instruction->type);
}

static void run(IrModule *module, const Options *options) {
    place_hit_objects(module, (HitPlaces){lower, &(Hits){.is_nvidia = uses_nvidia_hit_objects(options)}, false});
}

const Pass spirv_lower_hit_objects = {"spirv_lower_hit_objects", .run = run};

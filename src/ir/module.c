#include "ir/ir.h"

enum {
    ANY = IR_ANY_COUNT,
    READS = IR_TRAIT_READS,
    WRITES = IR_TRAIT_WRITES,
    CONVERGENT = IR_TRAIT_CONVERGENT,
    CONTROL = IR_TRAIT_CONTROL,
    ENDS = IR_TRAIT_ENDS,
    EACH = IR_TRAIT_EACH,
    COMMUTES = IR_TRAIT_COMMUTES
};

const IrOpInfo ir_op_info[IR_OP_COUNT] = {
#define OP(identifier, operand_count, traits, folding) {#identifier, operand_count, traits, NUMBER_##folding},
#include "ir/ops.def"
#undef OP
};

const IrSubobjectInfo ir_subobject_info[SUBOBJECT_KIND_COUNT] = {
    [SUBOBJECT_STATE_CONFIGURATION] = {"StateObjectConfig", "i"},
    [SUBOBJECT_GLOBAL_ROOT_SIGNATURE] = {"GlobalRootSignature", "s"},
    [SUBOBJECT_LOCAL_ROOT_SIGNATURE] = {"LocalRootSignature", "s"},
    [SUBOBJECT_ASSOCIATION] = {"SubobjectToExportsAssociation", "ss"},
    [SUBOBJECT_SHADER_CONFIGURATION] = {"RaytracingShaderConfig", "ii"},
    [SUBOBJECT_PIPELINE_CONFIGURATION] = {"RaytracingPipelineConfig", "i"},
    [SUBOBJECT_PIPELINE_CONFIGURATION_WITH_FLAGS] = {"RaytracingPipelineConfig1", "ii"},
    [SUBOBJECT_TRIANGLE_HIT_GROUP] = {"TriangleHitGroup", "ss"},
    [SUBOBJECT_PROCEDURAL_HIT_GROUP] = {"ProceduralPrimitiveHitGroup", "sss"},
};

IrModule *ir_module_create(Context *context) {
    IrModule *module = NEW(&context->arena, IrModule);
    module->context = context;
    module->arena = &context->arena;
    module->absent = ir_undefined(module, ir_type_void(module));
    return module;
}

IrFunction *ir_function_create(IrModule *module, Name *name, const IrType *result, Location location) {
    IrFunction *function = NEW(module->arena, IrFunction);
    *function = (IrFunction){.name = name, .location = location, .result = result, .id = module->function_count++};
    ARRAY_PUSH(module->arena, module->functions, function);
    return function;
}

IrGlobal *ir_global_create(IrModule *module, IrField field, IrSpace space) {
    IrGlobal *global = NEW(module->arena, IrGlobal);
    *global =
        (IrGlobal){.field = field, .space = space, .id = module->global_count++, .binding = ir_unstated_binding()};
    global->pointer = ir_value_create(module, IR_GLOBAL, ir_type_pointer(module, field.type), 0);
    global->pointer->global = global;
    global->pointer->location = field.location;
    ARRAY_PUSH(module->arena, module->globals, global);
    return global;
}

IrEntryPoint *ir_entry_point_create(IrModule *module, Name *name, Stage stage, IrFunction *function) {
    IrEntryPoint *entry_point = NEW(module->arena, IrEntryPoint);
    *entry_point = (IrEntryPoint){.name = name, .stage = stage, .function = function};
    ARRAY_PUSH(module->arena, module->entry_points, entry_point);
    return entry_point;
}

IrField ir_field(Name *name, const IrType *type, Location location) {
    return (IrField){.name = name, .type = type, .location = location, .offset = IR_UNSTATED};
}

IrVarying ir_unstated_varying(void) {
    return (IrVarying){.location = IR_UNSTATED, .blend_index = IR_UNSTATED, .component = IR_UNSTATED};
}

IrBinding ir_unstated_binding(void) {
    return (IrBinding){.register_index = IR_UNSTATED,
                       .register_space = IR_UNSTATED,
                       .vulkan_binding = IR_UNSTATED,
                       .vulkan_set = IR_UNSTATED,
                       .vulkan_counter_binding = IR_UNSTATED,
                       .input_attachment = IR_UNSTATED,
                       .format = FORMAT_UNSTATED};
}

IrValue *ir_value_create(IrModule *module, IrOp op, const IrType *type, uint32_t operand_count) {
    IrValue *value = arena_allocate(module->arena, sizeof *value + operand_count * sizeof(IrValue *));
    *value = (IrValue){.op = (uint16_t)op,
                       .operand_count = operand_count,
                       .id = module->value_count++,
                       .type = type,
                       .operands = (IrValue **)(value + 1)};
    return value;
}

void ir_add_operands(IrModule *module, IrValue *instruction, IrValue *const *operands, uint32_t count) {
    if (!count)
        return;
    uint32_t old_count = instruction->operand_count;
    IrValue **all = arena_allocate(module->arena, (old_count + (size_t)count) * sizeof(IrValue *));
    memcpy(all, instruction->operands, old_count * sizeof(IrValue *));
    memcpy(all + old_count, operands, count * sizeof(IrValue *));
    instruction->operands = all;
    instruction->operand_count += count;
}

IrValue *ir_add_parameter(IrModule *module, IrRegion *region, const IrType *type) {
    IrValue *parameter = ir_value_create(module, IR_PARAMETER, type, 0);
    parameter->order = ++module->clock;
    ARRAY_PUSH(module->arena, region->parameters, parameter);
    return parameter;
}

IrValue *ir_add_result(IrModule *module, IrValue *control, const IrType *type) {
    IrValue *result = ir_value_create(module, IR_RESULT, type, 0);
    result->target = control;
    result->order = ++module->clock;
    result->location = control->location;
    ARRAY_PUSH(module->arena, control->control->results, result);
    return result;
}

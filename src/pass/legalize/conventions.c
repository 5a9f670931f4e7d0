#include "ir/rewrite.h"
#include "pass/legalize/legalize.h"

enum { COMPONENT_Y = 1, COMPONENT_W = 3 };

typedef struct Conventions {
    const VulkanOptions *options;
    Stage stage;
} Conventions;

typedef IrValue *Change(IrBuilder *builder, IrValue *scalar);

static IrValue *negated(IrBuilder *builder, IrValue *scalar) {
    return ir_unary(builder, IR_NEGATE, scalar);
}

static IrValue *inverted(IrBuilder *builder, IrValue *scalar) {
    return ir_binary(builder, IR_DIVIDE, ir_constant_real(builder->module, scalar->type, 1), scalar);
}

/* `value` is what lies behind `pointer`: a position, or one component of it. */
static IrValue *change_component(IrBuilder *builder, const IrValue *pointer, IrValue *value, uint32_t component,
                                 Change *change) {
    if (value->type->kind == IR_TYPE_VECTOR)
        return ir_insert(builder, value, component, change(builder, ir_extract(builder, value, component)));
    IrValue *index = pointer->operands[1];
    IrValue *is_meant =
        ir_compare(builder, IR_EQUAL, index, ir_constant(builder->module, index->type->scalar, component));
    return ir_select(builder, is_meant, change(builder, value), value);
}

static IrValue *load_without(IrBuilder *builder, IrValue *pointer, SystemValue base) {
    IrValue *index = ir_load(builder, pointer);
    IrValue *start = ir_build(builder, IR_SYSTEM_VALUE, ir_type_scalar(builder->module, SCALAR_U32), base, NULL, 0);
    return ir_binary(builder, IR_SUBTRACT, index, ir_convert(builder, start, index->type->scalar));
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    if (instruction->op != IR_LOAD && instruction->op != IR_STORE)
        return instruction;
    IrValue *pointer = instruction->operands[0];
    const IrValue *root = ir_pointer_root(pointer);
    if (root->op != IR_GLOBAL || root->global->space != SPACE_STAGE || !root->global->field.varying)
        return instruction;
    const Conventions *conventions = rewriter->state;
    const VulkanOptions *options = conventions->options;
    IrBuilder *builder = &rewriter->builder;
    SystemValue system = root->global->field.varying->builtin;
    if (system == SYSTEM_VERTEX_ID && options->subtracts_base_vertex)
        return load_without(builder, pointer, SYSTEM_START_VERTEX);
    if (system == SYSTEM_INSTANCE_ID && options->subtracts_base_instance)
        return load_without(builder, pointer, SYSTEM_START_INSTANCE);
    if (system == SYSTEM_POSITION && options->inverts_position_w && conventions->stage == STAGE_PIXEL)
        return change_component(builder, pointer, ir_load(builder, pointer), COMPONENT_W, inverted);
    if (system == SYSTEM_POSITION && options->inverts_y && instruction->op == IR_STORE &&
        conventions->stage != STAGE_HULL)
        instruction->operands[1] = change_component(builder, pointer, instruction->operands[1], COMPONENT_Y, negated);
    return instruction;
}

static void run(IrModule *module, const Options *options) {
    const VulkanOptions *vulkan = &options->vulkan;
    if (!vulkan->inverts_y && !vulkan->inverts_position_w && !vulkan->subtracts_base_vertex &&
        !vulkan->subtracts_base_instance)
        return;
    ARRAY_EACH (i, module->entry_points) {
        const IrEntryPoint *entry_point = module->entry_points.items[i];
        Conventions conventions = {vulkan, entry_point->stage};
        ir_rewrite_function(&(IrRewriter){.visit = visit, .state = &conventions}, module, entry_point->function);
    }
}

const Pass apply_conventions = {"apply_conventions", .run = run};

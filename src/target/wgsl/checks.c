/* Needs wgsl_place_bindings.
 * Reports what WGSL does not allow in an entry point's stage, and the resources that it cannot bind. */
#include "analysis/memory.h"
#include "ir/walk.h"
#include "target/wgsl/passes.h"

typedef struct Check {
    IrModule *module;
    Stage stage;
    bool *is_visited; /* By function id. */
    Map holders;      /* Globals, by their group and binding. */
} Check;

static const char *lacking_resource(const IrGlobal *global) {
    const IrType *type = global->field.type;
    IrResource resource = type->resource;
    if (type->kind == IR_TYPE_ARRAY)
        return type->count ? "arrays of resources; with constant indices, use -fspv-flatten-resource-arrays"
                           : "descriptor heaps or unbounded arrays of resources";
    if (resource.kind >= RESOURCE_ACCELERATION_STRUCTURE || global->binding.flags & BINDING_SHADER_RECORD)
        return "ray tracing";
    if (resource.flags & RESOURCE_RASTERIZER_ORDERED)
        return "rasterizer-ordered resources";
    if (global->binding.flags & BINDING_COHERENT)
        return "globally coherent resources";
    if (resource.kind > RESOURCE_SAMPLED_TEXTURE)
        return NULL;
    if (resource.shape >= SHAPE_BUFFER)
        return resource.shape == SHAPE_BUFFER ? "typed buffers" : "subpass inputs";
    if (resource.flags & RESOURCE_MULTISAMPLED && resource.flags & (RESOURCE_ARRAYED | RESOURCE_WRITABLE))
        return "multisampled textures that have layers or are written";
    if (resource.shape == SHAPE_CUBE && resource.flags & RESOURCE_WRITABLE)
        return "cube maps that are written";
    return resource.shape == SHAPE_1D && resource.flags & RESOURCE_ARRAYED ? "1D textures with layers" : NULL;
}

static void take_binding(Check *check, const IrGlobal *global, uint32_t offset) {
    uint32_t group = (uint32_t)global->binding.vulkan_set, binding = (uint32_t)global->binding.vulkan_binding + offset;
    const IrGlobal *holder = map_get(&check->holders, (uint64_t)group << 32 | binding);
    if (!holder)
        map_put(&check->module->context->scratch, &check->holders, (uint64_t)group << 32 | binding, (void *)global);
    else if (holder != global)
        report_fatal(check->module->context, global->field.location,
                     "WGSL has no resources that share a binding: '%s' and '%s' are both at %u in group %u",
                     holder->field.name->text, global->field.name->text, binding, group);
}

static void check_global(Check *check, const IrGlobal *global, Location location) {
    if (global->space == SPACE_GROUP_SHARED && check->stage != STAGE_COMPUTE)
        wgsl_refuse(check->module, location, "workgroup memory outside compute shaders");
    if (global->space != SPACE_RESOURCE)
        return;
    if (lacking_resource(global))
        wgsl_refuse(check->module, location, lacking_resource(global));
    if (check->stage == STAGE_VERTEX && !resource_is_read_only(global->field.type) &&
        !(global->binding.flags & BINDING_READ_ONLY))
        wgsl_refuse(check->module, location, "writable resources in vertex shaders");
    if (!(global->binding.flags & BINDING_PUSH_CONSTANT))
        take_binding(check, global, 0);
    if (global->field.type->resource.kind == RESOURCE_SAMPLED_TEXTURE)
        take_binding(check, global, SAMPLER_BINDING_OFFSET);
}

static bool check_instruction(void *state, IrValue *instruction) {
    Check *check = state;
    IrOp op = instruction->op;
    bool takes_derivatives =
        op == IR_DERIVATIVE_X || op == IR_DERIVATIVE_Y || (op == IR_SAMPLE && ir_takes_derivatives(instruction));
    if (takes_derivatives && check->stage != STAGE_PIXEL)
        wgsl_refuse(check->module, instruction->location, "derivatives outside fragment shaders");
    if (op == IR_BARRIER && check->stage != STAGE_COMPUTE)
        wgsl_refuse(check->module, instruction->location, "barriers outside compute shaders");
    if (op >= IR_WAVE_IS_FIRST_LANE && op <= IR_QUAD_ALL && check->stage == STAGE_VERTEX)
        wgsl_refuse(check->module, instruction->location, "wave operations in vertex shaders");
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i]->op == IR_GLOBAL)
            check_global(check, instruction->operands[i]->global, instruction->location);
    if (op != IR_CALL || check->is_visited[instruction->callee->id])
        return false;
    check->is_visited[instruction->callee->id] = true;
    return true;
}

static void run(IrModule *module, const Options *options) {
    (void)options;
    ARRAY_EACH (i, module->functions) {
        const IrFunction *function = module->functions.items[i];
        if (function->is_imported || function->is_exported)
            wgsl_refuse(module, function->location, "imported or exported functions");
    }
    ARRAY_EACH (i, module->entry_points) {
        const IrEntryPoint *entry_point = module->entry_points.items[i];
        if (entry_point->attributes.flags &
            ~(uint32_t)(STAGE_DIRECT3D_9_SEMANTICS | STAGE_SLANG_SEMANTICS | STAGE_DEPTH_UNCHANGED))
            wgsl_refuse(module, entry_point->function->location,
                        "attributes for early depth and stencil tests, or for helper lanes");
        Check check = {
            module, entry_point->stage, NEW_ARRAY(&module->context->scratch, bool, module->function_count), {{0}}};
        ir_walk_through_calls(&module->context->scratch, &entry_point->function->body, check_instruction, &check);
    }
}

const Pass wgsl_check_entry_points = {"wgsl_check_entry_points", .run = run};

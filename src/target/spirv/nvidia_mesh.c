/* SPV_NV_mesh_shader lists a mesh's indices one by one, and passes the payload in a block with explicit offsets. */
#include "ir/rewrite.h"
#include "pass/legalize/legalize.h"
#include "target/spirv/choices.h"
#include "target/spirv/passes.h"

static void flatten_indices(IrModule *module, IrFunction *function, IrGlobal **indices) {
    IrField field = (*indices)->field;
    SignatureElement element = {.global = *indices, .type = field.type};
    field.type = ir_type_array(module, ir_type_scalar(module, SCALAR_U32), signature_scalar_count(field.type));
    *indices = element.variable = ir_global_create(module, field, SPACE_STAGE);
    element.variable->role = ROLE_MESH_INDICES;
    split_stage_globals(module, function, (Signature){&element, 1, 1});
}

static IrValue *point_to_payload(IrBuilder *builder, IrGlobal **block, const IrValue *original) {
    IrModule *module = builder->module;
    if (!*block) {
        IrResource resource = {.kind = RESOURCE_CONSTANT_BUFFER, .flags = RESOURCE_WRITABLE};
        const IrType *type = ir_type_resource(module, resource, original->type->element);
        Name *name = name_from(&module->context->names, "payload");
        *block = ir_global_create(module, ir_field(name, type, original->location), SPACE_RESOURCE);
        (*block)->binding.flags = BINDING_TASK_PAYLOAD;
    }
    const IrType *contents = (*block)->field.type->element;
    if (contents != original->type->element)
        report_fatal(module->context, builder->location, "an amplification shader can have only one type of payload");
    return IR_BUILD(builder, IR_BUFFER_POINTER, original->type, 0, ir_load(builder, (*block)->pointer));
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    IrBuilder *builder = &rewriter->builder;
    IrValue **operands = instruction->operands;
    if (instruction->op == IR_DISPATCH_MESH) {
        ir_build(builder, IR_BARRIER, instruction->type, BARRIER_GROUP_MEMORY | BARRIER_WAIT, NULL, 0);
        IrValue *block = point_to_payload(builder, rewriter->state, operands[3]);
        ir_store(builder, block, ir_load(builder, operands[3]));
    } else if (instruction->operand_count && operands[0]->op == IR_GLOBAL &&
               operands[0]->global->role == ROLE_MESH_PAYLOAD) {
        operands[0] = point_to_payload(builder, rewriter->state, operands[0]);
    }
    return instruction;
}

static void lower_entry_point(IrModule *module, IrEntryPoint *entry_point) {
    IrGlobalList *globals = &entry_point->stage_globals;
    uint32_t kept = 0;
    ARRAY_EACH (i, *globals) {
        if (globals->items[i]->role == ROLE_MESH_INDICES)
            flatten_indices(module, entry_point->function, &globals->items[i]);
        if (globals->items[i]->role != ROLE_MESH_PAYLOAD)
            globals->items[kept++] = globals->items[i];
    }
    globals->count = kept;
    IrGlobal *block = NULL;
    ir_rewrite_function(&(IrRewriter){.visit = visit, .state = &block}, module, entry_point->function);
}

static void run(IrModule *module, const Options *options) {
    ARRAY_EACH (i, module->entry_points) {
        IrEntryPoint *entry_point = module->entry_points.items[i];
        if ((entry_point->stage == STAGE_MESH || entry_point->stage == STAGE_AMPLIFICATION) &&
            uses_nvidia_meshes(options))
            lower_entry_point(module, entry_point);
    }
}

const Pass spirv_lower_nvidia_meshes = {"spirv_lower_nvidia_meshes", .run = run};

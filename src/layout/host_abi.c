#include "layout/host_abi.h"

#include "ir/walk.h"

static uint64_t key_of(const IrGlobal *global, int32_t member) {
    return (uint64_t)global->id << 32 | (uint32_t)member;
}

const HostPlace *host_place(const HostAbi *abi, const IrGlobal *global, int32_t member) {
    return map_get(&abi->places, key_of(global, member));
}

static bool has_natural_buffers(const HostAbi *abi) {
    const VulkanOptions *vulkan = &abi->options->vulkan;
    return vulkan->layout == LAYOUT_DEFAULT && !vulkan->is_layout_for_all && abi->options->language != LANGUAGE_WGSL;
}

static void add_field(HostAbi *abi, HostBlock *block, IrParameter parameter) {
    Arena *arena = abi->layouts.module->arena;
    uint32_t flags = parameter.global->binding.flags;
    if (flags & BINDING_LOOSE_UNIFORMS) {
        abi->loose_uniforms = parameter.global;
        if (!has_natural_buffers(abi))
            parameter.member = IR_UNSTATED;
    }
    if (flags & BINDING_SHADER_RECORD || host_place(abi, parameter.global, parameter.member))
        return;
    HostPlace place = {block, block->parameters.count};
    map_put(arena, &abi->places, key_of(parameter.global, parameter.member), arena_copy(arena, &place, sizeof place));
    ARRAY_PUSH(arena, block->parameters, parameter);
}

static void add_fields(HostAbi *abi, HostBlock *block, IrParameterList parameters) {
    ARRAY_EACH (i, parameters)
        add_field(abi, block, parameters.items[i]);
}

/* What the front end made without a declaration of its own comes last. */
static void add_undeclared(HostAbi *abi, IrGlobal *global) {
    if (!(global->binding.flags & (BINDING_LOOSE_UNIFORMS | BINDING_ENTRY_UNIFORMS)))
        add_field(abi, &abi->globals, (IrParameter){.global = global, .member = IR_UNSTATED});
    else
        for (uint32_t i = 0; i < global->field.type->element->count; i++)
            add_field(abi, &abi->globals, (IrParameter){.global = global, .member = (int32_t)i});
}

static void lay_out_block(HostAbi *abi, HostBlock *block, Name *name) {
    IrModule *module = abi->layouts.module;
    IrField *fields = NEW_ARRAY(module->arena, IrField, block->parameters.count);
    ARRAY_EACH (i, block->parameters)
        fields[i] = *ir_parameter_field(block->parameters.items[i]);
    const IrType *type = ir_type_struct(module, name, fields, block->parameters.count);
    block->layout = layout_of(&abi->layouts, type, ORDER_NONE, RULE_CUDA);
}

static void note_counter(void *state, IrValue *instruction) {
    Layouts *layouts = state;
    if (instruction->op == IR_COUNTER_ADD)
        map_put(layouts->module->arena, &layouts->counted, instruction->operands[0]->type->id, instruction);
}

HostAbi *host_abi_create(IrModule *module, const Options *options) {
    HostAbi *abi = NEW(module->arena, HostAbi);
    abi->layouts.module = module;
    abi->options = options;
    abi->entry_points = NEW_ARRAY(module->arena, HostBlock, module->entry_points.count);
    ARRAY_EACH (i, module->functions)
        ir_walk(&module->functions.items[i]->body, note_counter, &abi->layouts);
    add_fields(abi, &abi->globals, module->parameters);
    ARRAY_EACH (i, module->entry_points) {
        add_fields(abi, &abi->entry_points[i], module->entry_points.items[i]->parameters);
        lay_out_block(abi, &abi->entry_points[i], module->entry_points.items[i]->name);
    }
    ARRAY_EACH (i, module->globals)
        if (module->globals.items[i]->space == SPACE_RESOURCE)
            add_undeclared(abi, module->globals.items[i]);
    lay_out_block(abi, &abi->globals, name_from(&module->context->names, "GlobalParams"));
    return abi;
}

const Layout *host_buffer_layout(HostAbi *abi, const IrType *handle) {
    Layouts *layouts = &abi->layouts;
    IrResource resource = handle->resource;
    if (resource.kind == RESOURCE_TEXTURE)
        return layout_of(layouts, ir_type_array(layouts->module, handle->element, 0), ORDER_NONE, RULE_C);
    if (!has_natural_buffers(abi) || resource.kind == RESOURCE_BYTE_BUFFER) {
        bool is_loose = abi->loose_uniforms && abi->loose_uniforms->field.type == handle;
        IrGlobal buffer = {.field.type = handle, .binding.flags = is_loose ? BINDING_LOOSE_UNIFORMS : 0};
        return layout_of_buffer(layouts, &buffer, abi->options->vulkan.layout);
    }
    bool is_array = resource.kind == RESOURCE_STRUCTURED_BUFFER;
    return layout_of(layouts, is_array ? ir_type_array(layouts->module, handle->element, 0) : handle->element,
                     resource.order, RULE_CUDA);
}

const char *host_symbol(Arena *arena, const IrEntryPoint *entry_point) {
    static const char *const prefixes[STAGE_COUNT] = {[STAGE_RAY_GENERATION] = "__raygen__",
                                                      [STAGE_INTERSECTION] = "__intersection__",
                                                      [STAGE_ANY_HIT] = "__anyhit__",
                                                      [STAGE_CLOSEST_HIT] = "__closesthit__",
                                                      [STAGE_MISS] = "__miss__",
                                                      [STAGE_CALLABLE] = "__direct_callable__"};
    const char *prefix = prefixes[entry_point->stage], *name = entry_point->name->text;
    return format_string(arena, "%s%s", prefix ? prefix : "", strcmp(name, "main") == 0 ? "main_0" : name);
}

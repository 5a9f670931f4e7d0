/* The declarations at module scope that the entry points reach. */
#include "front/wgsl/lower/lowering.h"
#include "layout/descriptors.h"

IrGlobal *wgsl_add_resource(Lowering *lowering, IrField field) {
    IrGlobal *global = ir_global_create(lowering->module, field, SPACE_RESOURCE);
    global->binding = ir_unstated_binding();
    ARRAY_PUSH(lowering->module->arena, lowering->module->parameters, (IrParameter){global, IR_UNSTATED, NULL});
    return global;
}

static int32_t binding_number(Lowering *lowering, const Symbol *variable, AttributeKind kind) {
    const Attribute *attribute = find_attribute_of(variable, kind);
    if (attribute->number > INT32_MAX)
        report_error(lowering->module->context, attribute->location, "'@%s' is past the limit of %d",
                     wgsl_attribute_name(kind), INT32_MAX);
    return (int32_t)(attribute->number & INT32_MAX);
}

static void describe_storage_texture(IrBinding *binding, const Type *texture) {
    const TexelFormat *format = &wgsl_texel_formats[texture->format];
    binding->format = format->image_format;
    binding->flags |= (strstr(format->name, "unorm") ? BINDING_UNORM : 0) |
                      (strstr(format->name, "snorm") ? BINDING_SNORM : 0) |
                      (texture->access == ACCESS_READ ? BINDING_READ_ONLY : 0) |
                      (texture->access == ACCESS_WRITE ? BINDING_WRITE_ONLY : 0);
}

static IrGlobal *lower_resource(Lowering *lowering, const Symbol *variable) {
    const IrType *type = variable->space == ADDRESS_HANDLE ? wgsl_lower_type(lowering, variable->type)
                                                           : wgsl_buffer_type(lowering, variable);
    IrGlobal *global = wgsl_add_resource(lowering, ir_field(variable->name, type, variable->location));
    IrBinding *binding = &global->binding;
    if (variable->space == ADDRESS_IMMEDIATE) {
        binding->flags = target_states_layout(lowering->options->target) ? BINDING_PUSH_CONSTANT : 0;
        return global;
    }
    binding->register_class = register_class_of(type);
    binding->register_index = binding->vulkan_binding = binding_number(lowering, variable, ATTRIBUTE_BINDING);
    binding->register_space = binding->vulkan_set = binding_number(lowering, variable, ATTRIBUTE_GROUP);
    if (variable->type->variety == VARIETY_STORAGE)
        describe_storage_texture(binding, variable->type);
    return global;
}

/* One whose initializer depends on an open override is left without: each entry point computes it. */
static IrGlobal *lower_plain(Lowering *lowering, const Symbol *symbol) {
    const Expression *initializer = symbol->initializer;
    bool is_known = !initializer || initializer->phase == PHASE_CONSTANT;
    wgsl_check_copy_size(lowering, symbol->type, symbol->location);
    IrSpace space = symbol->space == ADDRESS_WORKGROUP ? SPACE_GROUP_SHARED : SPACE_PRIVATE;
    if (symbol->kind == SYMBOL_OVERRIDE && is_known && target_has_specialization(lowering->options->target))
        space = SPACE_SPECIALIZATION;
    IrGlobal *global = ir_global_create(
        lowering->module, ir_field(symbol->name, wgsl_lower_type(lowering, symbol->type), symbol->location), space);
    if (is_known && space != SPACE_GROUP_SHARED)
        global->initializer =
            wgsl_lower_constant(lowering, symbol->type, initializer ? initializer->value : (Value){0});
    if (space == SPACE_SPECIALIZATION)
        global->index = symbol->global->index;
    return global;
}

void wgsl_lower(IrModule *module, const Options *options, const Program *program) {
    Lowering lowering = {.builder.module = module,
                         .module = module,
                         .options = options,
                         .symbols = NEW_ARRAY(module->arena, Lowered, program->module.symbol_count),
                         .types = NEW_ARRAY(module->arena, const IrType *, program->types.count)};
    ARRAY_RESERVE(module->arena, lowering.arguments, 1);
    ARRAY_EACH (i, program->reached) {
        const Symbol *symbol = program->reached.items[i];
        lowering.builder.location = symbol->location;
        if (symbol->kind == SYMBOL_FUNCTION) {
            wgsl_lower_function(&lowering, symbol);
        } else if (symbol->kind == SYMBOL_VARIABLE || (symbol->kind == SYMBOL_OVERRIDE && !symbol->is_fixed)) {
            IrGlobal *global = (symbol->space >= ADDRESS_UNIFORM ? lower_resource : lower_plain)(&lowering, symbol);
            lowering.symbols[symbol->id].place = (Place){.base = global->pointer, .type = symbol->type};
        }
    }
    ARRAY_EACH (i, program->entry_points)
        wgsl_lower_entry_point(&lowering, &program->entry_points.items[i]);
}

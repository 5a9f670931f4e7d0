/* Tells a debugger what local variables hold. A struct is shown as its members, and an array is not shown. */
#include "front/hlsl/lower/vulkan.h"

/* Each write describes the whole variable again, so a large one would cost too much. */
enum { MOST_DESCRIBED_SCALARS = 64 };

static void describe_part(Lowering *lowering, const Symbol *variable, const char *name, const Type *type,
                          IrValue *part) {
    IrBuilder *builder = &lowering->builder;
    bool is_pointer = part->type->kind == IR_TYPE_POINTER;
    if (type_is_arithmetic(type)) {
        IrDebugVariable described = {lowering->function->name, name_from(&lowering->context->names, name),
                                     variable->location};
        IrValue *value = is_pointer ? ir_load(builder, part) : part;
        IR_BUILD(builder, IR_DEBUG_VALUE, void_type(lowering), 0, value)->variable =
            arena_copy(lowering->module->arena, &described, sizeof described);
    }
    ARRAY_EACH (i, type->fields) {
        const Symbol *field = type->fields.items[i];
        if (field->bit_width || (!type_is_arithmetic(field->type) && field->type->kind != TYPE_STRUCT))
            continue;
        describe_part(lowering, variable,
                      field->name ? format_string(lowering->module->arena, "%s.%s", name, field->name->text) : name,
                      field->type, (is_pointer ? ir_access_member : ir_extract)(builder, part, field->index));
    }
}

void describe_variable(Lowering *lowering, const Symbol *variable) {
    IrValue *value = lowering->symbols[variable->id].value;
    if (value && variable->name && variable->storage <= STORAGE_PARAMETER && !variable->needs_reference &&
        variable->type->leaf_count <= MOST_DESCRIBED_SCALARS)
        describe_part(lowering, variable, variable->name->text, variable->type, value);
}

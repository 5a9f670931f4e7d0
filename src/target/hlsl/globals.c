/* The globals that the code uses, and where each resource is bound. */
#include "layout/descriptors.h"
#include "layout/registers.h"
#include "target/hlsl/passes.h"
#include "target/hlsl/writer.h"

static bool is_used(const Printer *printer, const IrGlobal *global) {
    return ((const Writer *)printer->state)->is_used[global->id];
}

/* Its members are at global scope. DXC wants a struct for what has no descriptor. */
static bool is_printed_as_block(const IrGlobal *global) {
    return global->space == SPACE_RESOURCE && is_block(global) && !(global->binding.flags & BINDING_WITHOUT_DESCRIPTOR);
}

void hlsl_name_globals(Printer *printer) {
    ARRAY_EACH (i, printer->module->globals) {
        const IrGlobal *global = printer->module->globals.items[i];
        if (!is_used(printer, global) || global->space == SPACE_STAGE)
            continue;
        if (is_printed_as_block(global)) {
            const IrType *contents = global->field.type->element;
            const char **names = NEW_ARRAY(printer->arena, const char *, contents->count);
            for (uint32_t member = 0; member < contents->count; member++)
                names[member] = printer_unique_name(printer, contents->fields[member].name->text);
            map_put(printer->arena, &((Writer *)printer->state)->member_names, global->id, (void *)names);
        }
        printer_global_name(printer, global);
    }
}

/* Where a resource is bound. */
typedef struct Slot {
    const RegisterRange *range;
    IrGlobal vulkan, counter; /* Copies, for their bindings. */
    bool has_counter;
} Slot;

static void find_registers(Printer *printer, Slot *slots) {
    IrGlobalList globals = printer->module->globals;
    RegisterRange *ranges = NEW_ARRAY(printer->arena, RegisterRange, globals.count);
    uint32_t count = 0;
    ARRAY_EACH (i, globals) {
        if (globals.items[i]->space != SPACE_RESOURCE)
            continue;
        slots[i].range = &ranges[count];
        ranges[count++] = (RegisterRange){.global = globals.items[i], .is_used = is_used(printer, globals.items[i])};
    }
    assign_registers(printer->module->context, printer->options, ranges, count);
}

/* Vulkan numbers what states no register in another way, so that must be stated too once it has one. */
static void find_descriptors(Printer *printer, Slot *slots) {
    IrGlobalList globals = printer->module->globals;
    Descriptor *descriptors = NEW_ARRAY(printer->arena, Descriptor, 2 * (size_t)globals.count);
    uint32_t count = 0;
    ARRAY_EACH (i, globals) {
        const IrGlobal *global = globals.items[i];
        if (global->space != SPACE_RESOURCE || global->binding.flags & BINDING_WITHOUT_DESCRIPTOR)
            continue;
        slots[i].vulkan = *global;
        slots[i].counter = (IrGlobal){.field = global->field, .binding = ir_unstated_binding()};
        slots[i].has_counter =
            ir_type_without_arrays(global->field.type)->resource.flags & (RESOURCE_APPEND | RESOURCE_CONSUME);
        descriptors[count++] = (Descriptor){&slots[i].vulkan, NULL, HEAP_COUNT};
        if (global->binding.flags & BINDING_IN_BLOCK && count > 1 && is_block(descriptors[count - 2].global)) {
            descriptors[count - 1] = descriptors[count - 2]; /* A block comes after what is declared inside it. */
            descriptors[count - 2].global = &slots[i].vulkan;
        }
        if (slots[i].has_counter)
            descriptors[count++] = (Descriptor){&slots[i].counter, global, HEAP_COUNT};
    }
    ARRAY_EACH (i, globals) {
        if (slots[i].has_counter || !(slots[i].vulkan.binding.flags & BINDING_USES_COUNTER))
            continue;
        slots[i].has_counter = true;
        descriptors[count++] = (Descriptor){&slots[i].counter, globals.items[i], HEAP_COUNT};
    }
    assign_descriptors(printer->module->context, printer->options, descriptors, count);
}

static bool is_bound_by_register(const IrGlobal *global, const Slot *slot) {
    const IrBinding *vulkan = &slot->vulkan.binding;
    bool is_stated = global->binding.register_index != IR_UNSTATED && global->binding.vulkan_binding == IR_UNSTATED;
    return (is_stated || global->binding.register_index == global->binding.vulkan_binding) &&
           slot->range->first == (uint32_t)vulkan->vulkan_binding && slot->range->space == (uint32_t)vulkan->vulkan_set;
}

static const char *attributes_of(Printer *printer, const IrGlobal *global, const Slot *slot) {
    const IrBinding *binding = &global->binding, *vulkan = &slot->vulkan.binding;
    if (binding->flags & BINDING_WITHOUT_DESCRIPTOR)
        return hlsl_vulkan_attribute(printer,
                                     binding->flags & BINDING_PUSH_CONSTANT ? "push_constant" : "shader_record_ext");
    Text text = {.arena = printer->arena};
    if (!is_bound_by_register(global, slot))
        text_append(&text,
                    hlsl_vulkan_attribute(printer, "binding(%d, %d)", vulkan->vulkan_binding, vulkan->vulkan_set));
    if (slot->has_counter)
        text_append(&text, hlsl_vulkan_attribute(printer, "counter_binding(%d)", slot->counter.binding.vulkan_binding));
    if (binding->input_attachment != IR_UNSTATED)
        text_append(&text, hlsl_vulkan_attribute(printer, "input_attachment_index(%d)", binding->input_attachment));
    if (binding->flags & BINDING_COMBINED)
        text_append(&text, hlsl_vulkan_attribute(printer, "combinedImageSampler"));
    if (binding->format != FORMAT_UNSTATED)
        text_append(&text, hlsl_vulkan_attribute(printer, "image_format(\"%s\")", image_format_name(binding->format)));
    return text_string(&text);
}

static const char *register_of(Printer *printer, const RegisterRange *range) {
    char register_class = register_class_of(range->global->field.type);
    if (range->first == REGISTER_UNASSIGNED)
        check_registers(printer->module->context, range, 1);
    return format_string(printer->arena, " : register(%c%u, space%u)", register_class, range->first, range->space);
}

static void print_members(Printer *printer, const IrGlobal *block) {
    enum { ROW_SIZE = 16, WORD_SIZE = 4 };
    const IrType *contents = block->field.type->element;
    const char **names = map_get(&((Writer *)printer->state)->member_names, block->id);
    for (uint32_t i = 0; i < contents->count; i++) {
        const IrField *field = &contents->fields[i];
        const char *place = field->offset == IR_UNSTATED
                                ? ""
                                : format_string(printer->arena, " : packoffset(c%d.%c)", field->offset / ROW_SIZE,
                                                "xyzw"[field->offset % ROW_SIZE / WORD_SIZE]);
        printer_line(printer, NO_LOCATION, "    %s%s;", hlsl_field_declaration(printer, field, names[i]), place);
    }
}

/* HLSL has in the type what the IR has in the binding. */
static const IrType *with_texel_range(IrModule *module, const IrType *type, uint32_t binding_flags) {
    if (type->kind == IR_TYPE_ARRAY)
        return ir_type_array(module, with_texel_range(module, type->element, binding_flags), type->count);
    IrResource resource = type->resource;
    resource.flags |= binding_flags & BINDING_SNORM   ? RESOURCE_SNORM
                      : binding_flags & BINDING_UNORM ? RESOURCE_UNORM
                                                      : 0;
    return ir_type_resource(module, resource, type->element);
}

static void print_resource(Printer *printer, const IrGlobal *global, const Slot *slot) {
    const char *name = printer_global_name(printer, global), *attributes = attributes_of(printer, global, slot);
    const char *place = register_of(printer, slot->range);
    if (!is_printed_as_block(global)) {
        printer_line(printer, NO_LOCATION, "%s%s%s%s;", attributes,
                     global->binding.flags & BINDING_COHERENT ? "globallycoherent " : "",
                     hlsl_declarator(
                         printer, with_texel_range(printer->module, global->field.type, global->binding.flags), name),
                     place);
        return;
    }
    printer_line(printer, NO_LOCATION, "%s%s %s%s {", attributes,
                 global->field.type->resource.kind == RESOURCE_CONSTANT_BUFFER ? "cbuffer" : "tbuffer", name, place);
    print_members(printer, global);
    printer_line(printer, NO_LOCATION, "};");
}

static const char *storage_of(Printer *printer, const IrGlobal *global) {
    if (global->space == SPACE_SPECIALIZATION)
        return format_string(printer->arena, "%sconst",
                             hlsl_vulkan_attribute(printer, "constant_id(%u)", global->index));
    return global->space == SPACE_GROUP_SHARED ? "groupshared"
           : global->space == SPACE_PRIVATE    ? "static"
                                               : "static const";
}

static void print_variable(Printer *printer, const IrGlobal *global) {
    const IrValue *initializer = global->initializer;
    const char *declarator = hlsl_declarator(printer, global->field.type, printer_global_name(printer, global));
    bool is_implied = !initializer || (global->space == SPACE_PRIVATE && initializer->op != IR_CONSTANT);
    printer_line(printer, NO_LOCATION, "%s %s%s%s;", storage_of(printer, global), declarator, is_implied ? "" : " = ",
                 is_implied ? "" : hlsl_initializer(printer, initializer));
}

static void print_subobject(Printer *printer, const IrSubobject *subobject) {
    const IrSubobjectInfo *info = &ir_subobject_info[subobject->kind];
    Text values = {.arena = printer->arena};
    for (size_t i = 0; info->members[i]; i++) {
        const char *string = subobject->strings[i].text ? subobject->strings[i].text : "";
        text_append(&values, i ? ", " : "");
        if (info->members[i] == 'i')
            text_format(&values, "%u", subobject->numbers[i]);
        else
            text_append(&values, printer_quote(printer, string, strlen(string)));
    }
    printer_line(printer, NO_LOCATION, "%s %s = {%s};", info->type_name,
                 printer_unique_name(printer, subobject->name->text), text_string(&values));
}

void hlsl_print_globals(Printer *printer) {
    IrGlobalList globals = printer->module->globals;
    Slot *slots = NEW_ARRAY(printer->arena, Slot, globals.count);
    find_registers(printer, slots);
    find_descriptors(printer, slots);
    ARRAY_EACH (i, globals) {
        const IrGlobal *global = globals.items[i];
        if (!is_used(printer, global) || global->space == SPACE_STAGE)
            continue;
        printer->location = global->field.location;
        if (global->space == SPACE_RESOURCE)
            print_resource(printer, global, &slots[i]);
        else
            print_variable(printer, global);
    }
    ARRAY_EACH (i, printer->module->subobjects)
        print_subobject(printer, &printer->module->subobjects.items[i]);
    if (printer->code.length)
        printer_line(printer, NO_LOCATION, "%s", "");
}

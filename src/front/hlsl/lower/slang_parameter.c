/* Where slangc binds the resources in structs, constant buffers and parameter blocks. */
#include "front/hlsl/lower/binding.h"

static bool is_parameter_block(const Type *type) {
    return type->kind == TYPE_OBJECT && type->object == &parameter_block_type;
}

static bool needs_set(const Type *type);

static bool block_needs_set(const Type *block) {
    return !block->element->holds_object || block->element->holds_data || needs_set(block->element);
}

/* Whether it has a resource that is in no parameter block of its own. */
static bool needs_set(const Type *type) {
    type = type_without_arrays(type);
    if (type->kind == TYPE_OBJECT)
        return !is_parameter_block(type) && (!type_is_buffer_view(type) || block_needs_set(type));
    for (uint32_t i = 0; type->holds_object && i < type->fields.count; i++)
        if (needs_set(type->fields.items[i]->type))
            return true;
    return false;
}

static uint32_t count_sets(const Type *type) {
    type = type_without_arrays(type);
    if (type_is_buffer_view(type))
        return (is_parameter_block(type) && block_needs_set(type)) + count_sets(type->element);
    uint32_t count = 0;
    for (uint32_t i = 0; type->holds_object && i < type->fields.count; i++)
        count += count_sets(type->fields.items[i]->type);
    return count;
}

static int32_t stated_set(const Lowering *lowering, const Symbol *symbol) {
    const Attribute *binding = find_attribute(symbol->attributes, ATTRIBUTE_BINDING);
    if (binding && target_binds_descriptors(lowering->options->target))
        return binding->count > 1 ? (int32_t)binding->numbers[1] : 0;
    return symbol->declaration ? symbol->declaration->annotations->register_space : IR_UNSTATED;
}

static void take_sets(Lowering *lowering, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        map_put(lowering->module->arena, &lowering->used_sets, first + i, lowering);
}

static uint32_t take_free_sets(Lowering *lowering, uint32_t count) {
    uint32_t first = 0;
    for (uint32_t set = 0; set - first < count; set++)
        first = map_get(&lowering->used_sets, set) ? set + 1 : first;
    take_sets(lowering, first, count);
    return first;
}

static void reserve_for(Lowering *lowering, const SymbolList *symbols) {
    bool has_push_constants = target_binds_descriptors(lowering->options->target);
    ARRAY_EACH (i, *symbols) {
        const Symbol *symbol = symbols->items[i];
        bool is_buffer = symbol->kind == SYMBOL_BUFFER;
        bool is_pushed = (is_buffer && symbol->storage == STORAGE_PARAMETER) ||
                         find_attribute(symbol->attributes, ATTRIBUTE_PUSH_CONSTANT) ||
                         find_attribute(symbol->attributes, ATTRIBUTE_SHADER_RECORD);
        if ((is_pushed && has_push_constants) ||
            (!is_buffer && symbol->storage != STORAGE_UNIFORM && symbol->storage != STORAGE_PUSH_CONSTANT))
            continue;
        int32_t set = stated_set(lowering, symbol);
        if (is_buffer || needs_set(symbol->type))
            take_sets(lowering, set == IR_UNSTATED ? lowering->options->default_space : (uint32_t)set, 1);
        else if (set != IR_UNSTATED)
            take_sets(lowering, (uint32_t)set, count_sets(symbol->type));
    }
}

void reserve_sets(Lowering *lowering) {
    reserve_for(lowering, &lowering->program->globals);
    ARRAY_EACH (i, lowering->program->entry_points)
        reserve_for(lowering, &lowering->program->entry_points.items[i].uniforms);
}

/* The arrays around what is being visited, innermost first. */
typedef struct Dimension {
    uint32_t count, index;
    const struct Dimension *outer;
} Dimension;

typedef struct Gatherer {
    Lowering *lowering;
    Location location;
    IrBinding binding;     /* Of the next resource. */
    Annotations registers; /* The next of each class. */
    uint32_t next_set;
    /* An array of structs has an array for each resource. The first element makes them, and the others find them here.
     */
    IrValueList globals;
    uint32_t next_global;
} Gatherer;

/* Returns the binding to go back to. */
static IrBinding enter_block_set(Gatherer *gatherer) {
    IrBinding outer = gatherer->binding;
    gatherer->binding = ir_unstated_binding();
    gatherer->binding.register_space = gatherer->binding.vulkan_set = (int32_t)gatherer->next_set++;
    gatherer->binding.vulkan_binding = 0;
    return outer;
}

static IrBinding next_binding(Gatherer *gatherer, const IrType *type, const Symbol *field) {
    IrBinding *next = &gatherer->binding, binding = *next;
    IrResource resource = ir_type_without_arrays(type)->resource;
    bool has_counter = resource.flags & (RESOURCE_APPEND | RESOURCE_CONSUME);
    next->flags &= ~(uint32_t)BINDING_WITHOUT_DESCRIPTOR;
    if (binding.vulkan_binding != IR_UNSTATED) {
        next->vulkan_binding += 1 + has_counter;
        binding.vulkan_counter_binding = has_counter ? binding.vulkan_binding + 1 : IR_UNSTATED;
    }
    binding.register_class = 0;
    binding.register_index = IR_UNSTATED;
    if (next->register_index != IR_UNSTATED)
        take_registers(&gatherer->registers, type, &binding);
    if (field)
        add_binding(gatherer->lowering, field, &binding);
    return binding;
}

static IrValue *element_in(IrBuilder *builder, IrValue *pointer, const Dimension *dimension) {
    return dimension ? ir_access_member(builder, element_in(builder, pointer, dimension->outer), dimension->index)
                     : pointer;
}

static bool is_first_element(const Dimension *dimension) {
    return !dimension || (!dimension->index && is_first_element(dimension->outer));
}

static IrValue *gather_handles(Gatherer *gatherer, const IrType *type, const char *name, const Symbol *field,
                               const Dimension *dimensions) {
    Lowering *lowering = gatherer->lowering;
    if (is_first_element(dimensions)) {
        for (const Dimension *dimension = dimensions; dimension; dimension = dimension->outer)
            type = ir_type_array(lowering->module, type, dimension->count);
        ARRAY_PUSH(lowering->module->arena, gatherer->globals,
                   new_resource(lowering, name_from(&lowering->context->names, name), type, gatherer->location,
                                next_binding(gatherer, type, field)));
    }
    return ir_load(&lowering->builder,
                   element_in(&lowering->builder, gatherer->globals.items[gatherer->next_global++], dimensions));
}

static IrValue *gather(Gatherer *gatherer, const Type *type, const char *name, const Symbol *field,
                       const Dimension *dimensions);

/* The buffer comes before the resources in it. */
static IrValue *gather_block(Gatherer *gatherer, const Type *type, const char *name, const Dimension *dimensions) {
    Lowering *lowering = gatherer->lowering;
    const IrType *parts = lower_type(lowering, type);
    IrValue *data = type->element->holds_data
                        ? gather_handles(gatherer, lower_data_buffer(lowering, type), name, NULL, dimensions)
                        : NULL;
    push_value(lowering, gather(gatherer, type->element, name, NULL, dimensions));
    if (data)
        push_value(lowering, block_data(lowering, data));
    return pop_composite(lowering, parts);
}

static void gather_members(Gatherer *gatherer, const Type *type, const char *name, const Symbol *field,
                           const Dimension *dimensions) {
    Lowering *lowering = gatherer->lowering;
    Arena *arena = lowering->module->arena;
    if (type->kind == TYPE_OBJECT) {
        const IrField *parts = lower_type(lowering, type)->fields;
        push_value(lowering, gather_handles(gatherer, parts[COMBINED_TEXTURE].type, name, field, dimensions));
        push_value(lowering, gather_handles(gatherer, parts[COMBINED_SAMPLER].type,
                                            format_string(arena, "%s.sampler", name), field, dimensions));
        return;
    }
    if (type->kind == TYPE_ARRAY && !type->count)
        report_fatal(lowering->context, gatherer->location, "an array of '%s' needs a size on this target",
                     type_name(arena, type->element));
    for (uint32_t i = 0, first = gatherer->next_global; i < type->count; i++) {
        gatherer->next_global = first;
        push_value(lowering, gather(gatherer, type->element, name, field, &(Dimension){type->count, i, dimensions}));
    }
    ARRAY_EACH (i, type->fields) {
        const Symbol *member = type->fields.items[i];
        if (!member->bit_offset)
            push_value(lowering, gather(gatherer, member->type,
                                        member->name ? format_string(arena, "%s.%s", name, member->name->text) : name,
                                        member, dimensions));
    }
}

static IrValue *gather(Gatherer *gatherer, const Type *type, const char *name, const Symbol *field,
                       const Dimension *dimensions) {
    Lowering *lowering = gatherer->lowering;
    const IrType *lowered = field && field->bit_width ? bit_field_word(lowering, field) : lower_type(lowering, type);
    if (!type->holds_object)
        return ir_zero(lowering->module, lowered);
    bool is_handles = ir_type_without_arrays(lowered)->kind == IR_TYPE_RESOURCE;
    const Type *block = is_handles ? type_without_arrays(type) : type;
    bool has_own_set = is_parameter_block(block) && block_needs_set(block) && is_first_element(dimensions);
    IrBinding outer = has_own_set ? enter_block_set(gatherer) : gatherer->binding;
    IrValue *value;
    if (is_handles) {
        value = gather_handles(gatherer, lowered, name, field, dimensions);
    } else if (type_is_buffer_view(type)) {
        value = gather_block(gatherer, type, name, dimensions);
    } else {
        gather_members(gatherer, type, name, field, dimensions);
        value = pop_composite(lowering, lowered);
    }
    if (has_own_set)
        gatherer->binding = outer;
    return value;
}

static Gatherer start_gathering(Lowering *lowering, const Symbol *variable) {
    int32_t set = needs_set(variable->type) ? IR_UNSTATED : stated_set(lowering, variable);
    return (Gatherer){.lowering = lowering,
                      .location = variable->location,
                      .binding = binding_of(lowering, variable),
                      .registers = *variable->declaration->annotations,
                      .next_set =
                          set == IR_UNSTATED ? take_free_sets(lowering, count_sets(variable->type)) : (uint32_t)set};
}

IrValue *gather_slang_uniform(Lowering *lowering, const Symbol *variable, IrValue *data) {
    Gatherer gatherer = start_gathering(lowering, variable);
    return join_data(lowering, variable->type, gather(&gatherer, variable->type, variable->name->text, NULL, NULL),
                     data);
}

void place_slang_resource(Lowering *lowering, const Symbol *variable, IrBinding *binding) {
    if (is_parameter_block(type_without_arrays(variable->type))) {
        Gatherer gatherer = start_gathering(lowering, variable);
        enter_block_set(&gatherer);
        *binding = gatherer.binding;
    } else if (variable->type->kind == TYPE_ARRAY && !variable->type->count &&
               !target_binds_descriptors(lowering->options->target) && binding->register_index == IR_UNSTATED &&
               binding->register_space == IR_UNSTATED) {
        binding->register_space = (int32_t)take_free_sets(lowering, 1);
    }
}

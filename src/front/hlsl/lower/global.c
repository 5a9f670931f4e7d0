/* What lives outside functions: resources, uniform buffers, shared memory and statics. */
#include "front/hlsl/lower/binding.h"
#include "front/hlsl/lower/intrinsic.h"
#include "front/hlsl/lower/vulkan.h"

static void read_vulkan_binding(Lowering *lowering, const Attribute *attribute, IrBinding *binding) {
    int32_t first = (int32_t)attribute->numbers[0];
    switch (attribute->kind) {
    case ATTRIBUTE_BINDING:
        binding->vulkan_binding = first;
        binding->vulkan_set = attribute->count > 1 ? (int32_t)attribute->numbers[1] : IR_UNSTATED;
        break;
    case ATTRIBUTE_DECORATE:
        if (first == INLINE_DECORATION_BINDING || first == INLINE_DECORATION_SET)
            *(first == INLINE_DECORATION_SET ? &binding->vulkan_set : &binding->vulkan_binding) =
                (int32_t)attribute->numbers[1];
        break;
    case ATTRIBUTE_COUNTER_BINDING: binding->vulkan_counter_binding = first; break;
    case ATTRIBUTE_INPUT_ATTACHMENT: binding->input_attachment = first; break;
    case ATTRIBUTE_PUSH_CONSTANT: binding->flags |= BINDING_PUSH_CONSTANT; break;
    case ATTRIBUTE_SHADER_RECORD:
    case ATTRIBUTE_SHADER_RECORD_NV: binding->flags |= BINDING_SHADER_RECORD; break;
    case ATTRIBUTE_COMBINED: binding->flags |= BINDING_COMBINED; break;
    case ATTRIBUTE_IMAGE_FORMAT:
        binding->format = image_format_named(attribute->text->text);
        if (binding->format == FORMAT_UNSTATED)
            report_error(lowering->context, attribute->location, "'%s' is not an image format", attribute->text->text);
        break;
    default: break;
    }
}

void add_binding(Lowering *lowering, const Symbol *symbol, IrBinding *binding) {
    if (symbol->modifiers & (MODIFIER(GLOBALLYCOHERENT) | MODIFIER(REORDERCOHERENT)))
        binding->flags |= BINDING_COHERENT;
    if ((symbol->modifiers & (MODIFIER(GLOBALLYCOHERENT) | MODIFIER(REORDERCOHERENT))) == MODIFIER(REORDERCOHERENT))
        binding->flags |= BINDING_REORDER_COHERENT;
    if (symbol->modifiers & (MODIFIER(SNORM) | MODIFIER(UNORM)))
        binding->flags |= symbol->modifiers & MODIFIER(SNORM) ? BINDING_SNORM : BINDING_UNORM;
    LIST_EACH (const Attribute, attribute,
               target_reads_vulkan_attributes(lowering->options->target) ? symbol->attributes : NULL)
        read_vulkan_binding(lowering, attribute, binding);
    if (!binding->annotations)
        binding->annotations = lower_annotations(lowering, symbol->attributes);
}

IrBinding binding_of(Lowering *lowering, const Symbol *symbol) {
    IrBinding binding = ir_unstated_binding();
    if (!symbol->declaration) {
        /* As with slangc, Vulkan gets an entry point's uniforms as push constants, or from its shader record. */
        bool is_pushed = target_binds_descriptors(lowering->options->target);
        bool is_recorded = lowering->options->language == LANGUAGE_SLANG && stage_is_ray_tracing(lowering->stage);
        binding.flags = symbol->storage != STORAGE_PARAMETER
                            ? BINDING_LOOSE_UNIFORMS
                            : BINDING_ENTRY_UNIFORMS | (!is_pushed    ? 0
                                                        : is_recorded ? BINDING_SHADER_RECORD
                                                                      : BINDING_PUSH_CONSTANT);
        return binding;
    }
    const Annotations *annotations = symbol->declaration->annotations;
    binding.register_space = annotations->register_space;
    if (annotations->register_class != 'c') {
        binding.register_class = annotations->register_class;
        binding.register_index = annotations->register_index;
    }
    binding.flags = symbol->is_in_block ? BINDING_IN_BLOCK : 0;
    add_binding(lowering, symbol, &binding);
    return binding;
}

IrValue *new_resource(Lowering *lowering, Name *name, const IrType *type, Location location, IrBinding binding) {
    const IrType *handle = ir_type_without_arrays(type);
    if (binding.flags & (BINDING_PUSH_CONSTANT | BINDING_SHADER_RECORD) &&
        (handle != type || type->resource.kind != RESOURCE_CONSTANT_BUFFER))
        report_error(lowering->context, location,
                     "only a single constant buffer can be a push constant or a shader record");
    IrGlobal *global = ir_global_create(lowering->module, ir_field(name, type, location), SPACE_RESOURCE);
    global->binding = binding;
    return global->pointer;
}

static IrValue *new_buffer(Lowering *lowering, const Symbol *symbol, ResourceKind kind, const IrType *content) {
    const IrType *type = ir_type_resource(lowering->module, (IrResource){.kind = (uint8_t)kind}, content);
    return new_resource(lowering, symbol->name, type, symbol->location, binding_of(lowering, symbol));
}

static IrValue *lower_buffer(Lowering *lowering, const Symbol *buffer) {
    enum { REGISTER_BYTES = 16 };
    IrField *fields = arena_allocate(lowering->module->arena, buffer->members.count * sizeof *fields);
    ARRAY_EACH (i, buffer->members) {
        const Symbol *member = buffer->members.items[i];
        const Annotations *annotations = member->declaration->annotations;
        fields[i] = lower_field(lowering, member, lower_data_type(lowering, member->type));
        if (fields[i].offset == IR_UNSTATED)
            fields[i].offset = annotations->packed_offset;
        if (fields[i].offset == IR_UNSTATED && !buffer->declaration && annotations->register_class == 'c' &&
            annotations->register_index < INT32_MAX / REGISTER_BYTES)
            fields[i].offset = annotations->register_index * REGISTER_BYTES;
    }
    bool is_texture_buffer = buffer->declaration && buffer->declaration->kind == DECLARATION_TBUFFER;
    return new_buffer(lowering, buffer, is_texture_buffer ? RESOURCE_TEXTURE_BUFFER : RESOURCE_CONSTANT_BUFFER,
                      ir_type_struct(lowering->module, buffer->name, fields, buffer->members.count));
}

static IrValue *uniform_pointer(Lowering *lowering, const Symbol *variable) {
    IrValue *handle = ir_load(&lowering->builder, lowering->symbols[variable->buffer->id].value);
    return ir_access_member(&lowering->builder, buffer_pointer(lowering, handle), variable->index);
}

static IrValue *private_pointer(Lowering *lowering, const Symbol *variable, IrSpace space) {
    IrValue **pointer = &lowering->symbols[variable->id].value;
    if (*pointer)
        return *pointer;
    *pointer =
        ir_global_create(lowering->module,
                         ir_field(variable->name, lower_type(lowering, variable->type), variable->location), space)
            ->pointer;
    (*pointer)->global->binding.annotations = lower_annotations(lowering, variable->attributes);
    return *pointer;
}

/* Makes `region` the code that every entry point runs first for this variable. */
static void set_initializer(Lowering *lowering, const Symbol *variable, IrRegion *region) {
    ir_terminate(&lowering->builder, IR_RETURN, NULL, NULL, 0);
    IrFunction *function =
        ir_function_create(lowering->module, variable->name, void_type(lowering), variable->location);
    function->body = *region;
    lowering->symbols[variable->id].function = function;
}

/* A uniform struct that holds resources. Each gets a global of its own, numbered on from the struct's binding. */
typedef struct Scattering {
    Lowering *lowering;
    Location location;
    IrBinding binding;
    Annotations registers; /* The next of each class. */
    bool counts_by_class;
} Scattering;

static bool holds_buffer(const Type *type) {
    type = type_without_arrays(type);
    for (uint32_t i = 0; type->holds_object && i < type->fields.count; i++)
        if (holds_buffer(type->fields.items[i]->type))
            return true;
    return type->kind == TYPE_OBJECT && type->object->resource.kind >= RESOURCE_CONSTANT_BUFFER;
}

void take_registers(Annotations *registers, const IrType *type, IrBinding *binding) {
    char class = resource_register_class(ir_type_without_arrays(type)->resource);
    uint32_t count = type->kind == IR_TYPE_ARRAY ? type->leaf_count : 1;
    int32_t *next = &registers->class_indices[register_class_index(class)];
    if (*next == IR_UNSTATED)
        return;
    binding->register_class = class;
    binding->register_index = *next;
    *next = count > (uint32_t)(INT32_MAX - *next) ? INT32_MAX : *next + (int32_t)count;
}

static IrValue *scatter_resource(Scattering *scattering, const Type *type, const char *name, const Symbol *field) {
    Lowering *lowering = scattering->lowering;
    IrBinding binding = scattering->binding;
    binding.flags |= BINDING_IN_STRUCT;
    if (scattering->counts_by_class) {
        binding.register_class = 0;
        binding.register_index = IR_UNSTATED;
        take_registers(&scattering->registers, lower_type(lowering, type), &binding);
    }
    add_binding(lowering, field, &binding);
    if (scattering->binding.register_index != IR_UNSTATED)
        scattering->binding.register_index += (int32_t)type->leaf_count;
    if (scattering->binding.vulkan_binding != IR_UNSTATED)
        scattering->binding.vulkan_binding += (int32_t)type->leaf_count;
    return ir_load(&lowering->builder, new_resource(lowering, name_from(&lowering->context->names, name),
                                                    lower_type(lowering, type), scattering->location, binding));
}

/* `data` points to the rest of it, if there is any. */
static IrValue *gather_uniform(Scattering *scattering, const Type *type, IrValue *data, const char *name,
                               const Symbol *field) {
    Lowering *lowering = scattering->lowering;
    Arena *arena = lowering->module->arena;
    if (!type->holds_object)
        return data ? ir_load(&lowering->builder, data) : ir_zero(lowering->module, lower_type(lowering, type));
    if (type_without_arrays(type)->kind == TYPE_OBJECT)
        return scatter_resource(scattering, type, name, field);
    for (uint32_t i = 0; i < type->count; i++) {
        IrValue *element = data ? ir_access_member(&lowering->builder, data, i) : NULL;
        push_value(lowering,
                   gather_uniform(scattering, type->element, element, format_string(arena, "%s[%u]", name, i), field));
    }
    uint32_t data_index = 0;
    ARRAY_EACH (i, type->fields) {
        const Symbol *member = type->fields.items[i];
        if (member->bit_offset)
            continue;
        IrValue *part = data && !type_is_only_objects(member->type)
                            ? ir_access_member(&lowering->builder, data, data_index++)
                            : NULL;
        push_value(lowering,
                   gather_uniform(scattering, member->type, part,
                                  member->name ? format_string(arena, "%s.%s", name, member->name->text) : name,
                                  member));
    }
    return pop_composite(lowering, lower_type(lowering, type));
}

static void lower_uniform(Lowering *lowering, const Symbol *variable) {
    const Type *type = variable->type;
    bool is_slang = lowering->options->language == LANGUAGE_SLANG;
    if (type_without_arrays(type)->kind == TYPE_OBJECT && !is_compound_resource(lowering, type_without_arrays(type))) {
        IrBinding binding = binding_of(lowering, variable);
        Annotations registers = *variable->declaration->annotations;
        take_registers(&registers, lower_type(lowering, type), &binding);
        if (is_slang)
            place_slang_resource(lowering, variable, &binding);
        lowering->symbols[variable->id].value =
            new_resource(lowering, variable->name, lower_type(lowering, type), variable->location, binding);
    } else if (type->holds_object && type->kind == TYPE_ARRAY && !type->count) {
        report_error(lowering->context, variable->location, "an array of structs that hold resources needs a size");
        private_pointer(lowering, variable, SPACE_PRIVATE);
    } else if (type->holds_object || (variable->is_assigned && lowering->options->takes_direct3d_9)) {
        IrRegion region = {0};
        lowering->builder.region = &region;
        lowering->builder.location = variable->location;
        /* For Vulkan, DXC counts on from the first register whatever the class, in the structs that it can compile. */
        bool counts_by_class = !target_binds_descriptors(lowering->options->target) || holds_buffer(type);
        Scattering scattering = {lowering, variable->location, binding_of(lowering, variable),
                                 *variable->declaration->annotations, counts_by_class};
        IrValue *data = variable->buffer ? uniform_pointer(lowering, variable) : NULL;
        IrValue *value = is_slang ? gather_slang_uniform(lowering, variable, data)
                                  : gather_uniform(&scattering, type, data, variable->name->text, variable);
        ir_store(&lowering->builder, private_pointer(lowering, variable, SPACE_PRIVATE), value);
        set_initializer(lowering, variable, &region);
    }
}

static void lower_specialization(Lowering *lowering, const Symbol *variable) {
    IrGlobal *global = private_pointer(lowering, variable, SPACE_SPECIALIZATION)->global;
    global->initializer = lower_value(lowering, variable->initializer);
    global->index = find_attribute(variable->attributes, ATTRIBUTE_CONSTANT_ID)->numbers[0];
}

static void add_parameter(Lowering *lowering, IrParameterList *parameters, IrParameter parameter) {
    ARRAY_PUSH(lowering->module->arena, *parameters, parameter);
}

static const IrField *whole_declaration(Lowering *lowering, const Symbol *symbol) {
    if (lowering->options->language != LANGUAGE_SLANG || symbol->kind != SYMBOL_VARIABLE ||
        symbol->storage != STORAGE_UNIFORM || symbol->is_in_block)
        return NULL;
    IrField field = lower_field(lowering, symbol, lower_type(lowering, symbol->type));
    return arena_copy(lowering->module->arena, &field, sizeof field);
}

void lower_interface(Lowering *lowering, const SymbolList *symbols, IrParameterList *parameters) {
    const IrGlobalList *globals = &lowering->module->globals;
    ARRAY_EACH (i, *symbols) {
        const Symbol *symbol = symbols->items[i];
        uint32_t first_new = globals->count;
        if (symbol->kind == SYMBOL_BUFFER)
            lowering->symbols[symbol->id].value = lower_buffer(lowering, symbol);
        else if (symbol->storage == STORAGE_PUSH_CONSTANT)
            lowering->symbols[symbol->id].value =
                new_buffer(lowering, symbol, RESOURCE_CONSTANT_BUFFER,
                           lower_content_type(lowering, symbol->type, matrix_order(symbol->modifiers)));
        else if (symbol->storage == STORAGE_UNIFORM)
            lower_uniform(lowering, symbol);
        else if (symbol->storage == STORAGE_SPECIALIZATION)
            lower_specialization(lowering, symbol);
        const IrField *whole = whole_declaration(lowering, symbol);
        /* A buffer that the source does not declare is no parameter, but each of its members is. */
        if (symbol->kind == SYMBOL_VARIABLE && symbol->buffer && !symbol->buffer->declaration)
            add_parameter(
                lowering, parameters,
                (IrParameter){lowering->symbols[symbol->buffer->id].value->global, (int32_t)symbol->index, whole});
        for (uint32_t index = first_new; symbol->declaration && index < globals->count; index++)
            if (globals->items[index]->space == SPACE_RESOURCE)
                add_parameter(lowering, parameters, (IrParameter){globals->items[index], IR_UNSTATED, whole});
    }
}

/* Lowers the initializer into `region`. Returns whether that has to run; a constant is dealt with here. */
static bool initialize_static(Lowering *lowering, const Symbol *variable, IrRegion *region) {
    lowering->builder.region = region;
    lowering->builder.location = variable->location;
    if (variable->is_assigned || (!variable->initializer && variable->type->holds_object))
        private_pointer(lowering, variable, SPACE_PRIVATE);
    if (!variable->initializer && variable->type->holds_object)
        return false;
    IrValue *value =
        variable->initializer ? lower_value(lowering, variable->initializer) : lower_zero(lowering, variable->type);
    bool has_effect = false;
    IR_EACH (instruction, region)
        has_effect |= ir_has_trait(instruction, IR_TRAIT_WRITES | IR_TRAIT_CONTROL);
    if (!ir_is_constant(value) || has_effect) {
        ir_store(&lowering->builder, private_pointer(lowering, variable, SPACE_PRIVATE), value);
        return true;
    }
    if (variable->is_assigned)
        private_pointer(lowering, variable, SPACE_PRIVATE)->global->initializer = value;
    else
        lowering->symbols[variable->id].value = value;
    return false;
}

void lower_static(Lowering *lowering, const Symbol *variable) {
    if (lower_inline_variable(lowering, variable))
        return;
    IrRegion region = {0};
    if (initialize_static(lowering, variable, &region))
        set_initializer(lowering, variable, &region);
}

void lower_static_local(Lowering *lowering, const Symbol *variable) {
    IrBuilder *builder = &lowering->builder;
    IrRegion *outer = builder->region, region = {0};
    bool must_run = initialize_static(lowering, variable, &region);
    builder->region = outer;
    if (!must_run)
        return;
    IrGlobal *is_first = ir_global_create(
        lowering->module, ir_field(variable->name, ir_type_scalar(lowering->module, SCALAR_BOOL), variable->location),
        SPACE_PRIVATE);
    is_first->initializer = ir_constant(lowering->module, SCALAR_BOOL, true);
    IrValue *guard = begin_if(lowering, ir_load(builder, is_first->pointer));
    *builder->region = region;
    ir_store(builder, is_first->pointer, ir_constant(lowering->module, SCALAR_BOOL, false));
    end_branch(lowering, guard, NULL, ir_region(guard, IR_ELSE));
    end_branch(lowering, guard, NULL, outer);
}

IrValue *variable_value(Lowering *lowering, const Symbol *variable) {
    if (lowering->symbols[variable->id].function)
        note_initialized_global(lowering, variable);
    if (variable->attributes)
        lower_requirements(lowering, variable->attributes);
    IrValue *value = lowering->symbols[variable->id].value;
    if (variable->storage == STORAGE_PUSH_CONSTANT)
        return unwrapped(lowering, buffer_pointer(lowering, ir_load(&lowering->builder, value)));
    if (value)
        return value;
    if (variable->storage == STORAGE_UNIFORM)
        return uniform_pointer(lowering, variable);
    return private_pointer(lowering, variable,
                           variable->storage == STORAGE_GROUP_SHARED ? SPACE_GROUP_SHARED : SPACE_PRIVATE);
}

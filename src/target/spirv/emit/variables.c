/* Variables outside functions. */
#include "target/spirv/emit/emitter.h"

static Variable *add_variable(Emitter *emitter, uint64_t key, SpvStorageClass storage, Id type, Id initializer) {
    Id pointer = pointer_type_id(emitter, storage, type);
    Variable *variable = NEW(emitter->arena, Variable);
    *variable = (Variable){.id = new_id(emitter), .storage = storage};
    put(emitter, SECTION_GLOBALS, SpvOpVariable, (uint32_t[]){pointer, variable->id, storage, initializer},
        initializer ? 4 : 3);
    map_put(emitter->arena, &emitter->variables, key, variable);
    return variable;
}

/* Vulkan lets an entry point use one variable at most in each of these classes. */
static void check_sole_variable(Emitter *emitter, SpvStorageClass storage) {
    static const struct {
        SpvStorageClass storage;
        const char *subject;
    } sole[] = {{SpvStorageClassShaderRecordBufferKHR, "shader record"},
                {SpvStorageClassHitAttributeKHR, "type of hit attributes"},
                {SpvStorageClassTaskPayloadWorkgroupEXT, "mesh payload"}};
    for (size_t i = 0; i < COUNT_OF(sole); i++) {
        if (sole[i].storage != storage)
            continue;
        if (emitter->usage.sole_variables >> i & 1)
            report_error(emitter->context, emitter->location, "an entry point can use only one %s", sole[i].subject);
        emitter->usage.sole_variables |= 1u << i;
    }
}

const Variable *use_variable(Emitter *emitter, Variable *variable) {
    if (variable->last_user == emitter->function)
        return variable;
    variable->last_user = emitter->function;
    check_sole_variable(emitter, variable->storage);
    if (emitter->version >= SPIRV_VERSION(1, 4) || variable->storage == SpvStorageClassInput ||
        variable->storage == SpvStorageClassOutput)
        ARRAY_PUSH(emitter->arena, emitter->usage.interface, variable->id);
    return variable;
}

static bool holds_width(const IrType *type, uint32_t bits) {
    type = ir_type_without_arrays(type);
    for (uint32_t i = 0; type->kind == IR_TYPE_STRUCT && i < type->count; i++)
        if (holds_width(type->fields[i].type, bits))
            return true;
    return ir_type_is_numeric(type) && scalar_bits(type->scalar) == bits;
}

void require_narrow_storage(Emitter *emitter, const IrType *handle, const IrType *held, SpvStorageClass storage) {
    /* For 8 and for 16 bits: in a storage buffer, in a constant buffer, and in push constants. */
    static const SpvCapability capabilities[2][3] = {
        {SpvCapabilityStorageBuffer8BitAccess, SpvCapabilityUniformAndStorageBuffer8BitAccess,
         SpvCapabilityStoragePushConstant8},
        {SpvCapabilityStorageBuffer16BitAccess, SpvCapabilityUniformAndStorageBuffer16BitAccess,
         SpvCapabilityStoragePushConstant16}};
    uint32_t place = storage == SpvStorageClassPushConstant ? 2 : handle->resource.kind == RESOURCE_CONSTANT_BUFFER;
    /* Only the capability for 16 bits covers the old form of a storage buffer. */
    if (holds_width(held, 8))
        require(emitter, capabilities[0][storage == SpvStorageClassUniform ? 1 : place]);
    if (holds_width(held, 16))
        require(emitter, capabilities[1][place]);
}

SpvStorageClass resource_storage(const Emitter *emitter, const IrGlobal *global) {
    const IrType *handle = ir_type_without_arrays(global->field.type);
    if (!is_buffer(handle))
        return SpvStorageClassUniformConstant;
    if (global->binding.flags & BINDING_PUSH_CONSTANT)
        return SpvStorageClassPushConstant;
    if (global->binding.flags & BINDING_TASK_PAYLOAD)
        return emitter->entry_point->stage == STAGE_MESH ? SpvStorageClassInput : SpvStorageClassOutput;
    if (global->binding.flags & BINDING_SHADER_RECORD)
        return SpvStorageClassShaderRecordBufferKHR;
    /* DXC keeps the old form until SPIR-V 1.4 removes it. A cooperative matrix cannot be moved through that. */
    uint32_t first_version = emitter->options->language == LANGUAGE_WGSL ? SPIRV_VERSION(1, 3) : SPIRV_VERSION(1, 4);
    bool is_uniform = handle->resource.kind == RESOURCE_CONSTANT_BUFFER || emitter->version < first_version;
    return is_uniform ? SpvStorageClassUniform : SpvStorageClassStorageBuffer;
}

static void add_reflection(Emitter *emitter, const IrGlobal *global, Id id) {
    const char *user_type = user_type_name(emitter, global);
    if (user_type) {
        require_extension(emitter, "SPV_GOOGLE_user_type");
        decorate_with_text(emitter, id, SpvDecorationUserTypeGOOGLE, user_type);
    }
    if (global->binding.counter) {
        Id counter = variable_of(emitter, global->binding.counter)->id;
        PUT(emitter, SECTION_DECORATIONS, SpvOpDecorateId, id, SpvDecorationCounterBuffer, counter);
    }
}

static void describe_resource(Emitter *emitter, const IrGlobal *global, Id id) {
    const IrBinding *binding = &global->binding;
    const IrType *handle = ir_type_without_arrays(global->field.type);
    give_name(emitter, id, global->field.name->text);
    if (binding->flags & BINDING_TASK_PAYLOAD)
        DECORATE(emitter, id, SpvDecorationPerTaskNV);
    if (binding->flags & BINDING_WITHOUT_DESCRIPTOR)
        return;
    DECORATE(emitter, id, SpvDecorationDescriptorSet, (uint32_t)binding->vulkan_set);
    DECORATE(emitter, id, SpvDecorationBinding, (uint32_t)binding->vulkan_binding);
    if (binding->input_attachment != IR_UNSTATED)
        DECORATE(emitter, id, SpvDecorationInputAttachmentIndex, (uint32_t)binding->input_attachment);
    if ((binding->flags & BINDING_COHERENT || handle->resource.flags & RESOURCE_RASTERIZER_ORDERED) &&
        !uses_vulkan_memory_model(emitter))
        DECORATE(emitter, id, SpvDecorationCoherent);
    if (binding->flags & (BINDING_READ_ONLY | BINDING_WRITE_ONLY))
        DECORATE(emitter, id, binding->flags & BINDING_READ_ONLY ? SpvDecorationNonWritable : SpvDecorationNonReadable);
    if (emitter->options->vulkan.adds_reflection)
        add_reflection(emitter, global, id);
}

/* `layout` is NULL unless it is a buffer. */
static Variable *add_resource(Emitter *emitter, uint64_t key, const IrGlobal *global, const Layout *layout) {
    const IrType *type = global->field.type;
    SpvStorageClass storage = resource_storage(emitter, global);
    Id held = layout ? block_type_id(emitter, global, layout, storage) : handle_type_id(emitter, global);
    if (ir_type_without_arrays(type)->resource.kind <= RESOURCE_SAMPLED_TEXTURE)
        check_texture(emitter->context, emitter->options, global);
    if (layout)
        require_narrow_storage(emitter, ir_type_without_arrays(type), layout->type, storage);
    if (type->kind == IR_TYPE_ARRAY) {
        if (!type->count)
            require(emitter, SpvCapabilityRuntimeDescriptorArray);
        held = array_type_id(emitter, held, type->count);
    }
    Variable *variable = add_variable(emitter, key, storage, held, 0);
    describe_resource(emitter, global, variable->id);
    return variable;
}

static Variable *add_stage_variable(Emitter *emitter, const IrGlobal *global) {
    enum { TRIANGLE_VERTICES = 3 };
    SpvStorageClass storage = stage_storage_of(global);
    Id type = type_id(emitter, global->field.type);
    if (map_get(&emitter->per_vertex, global->id))
        type = array_type_id(emitter, type, TRIANGLE_VERTICES);
    if ((storage == SpvStorageClassInput || storage == SpvStorageClassOutput) && holds_width(global->field.type, 16))
        require(emitter, SpvCapabilityStorageInputOutput16);
    if ((storage == SpvStorageClassInput || storage == SpvStorageClassOutput) && holds_width(global->field.type, 8))
        report_error(emitter->context, global->field.location, "a stage's input or output cannot have 8 bits");
    Variable *variable = add_variable(emitter, (uintptr_t)global, storage, type, 0);
    describe_stage_variable(emitter, global, variable->id);
    return variable;
}

static Variable *add_plain_variable(Emitter *emitter, const IrGlobal *global) {
    SpvStorageClass storage = global->space == SPACE_GROUP_SHARED ? SpvStorageClassWorkgroup : SpvStorageClassPrivate;
    if (global->space == SPACE_INLINE)
        storage = global->index;
    if (map_get(&emitter->mesh_payloads, global->id))
        storage = SpvStorageClassTaskPayloadWorkgroupEXT;
    bool is_initialized =
        global->initializer && global->initializer->op != IR_UNDEFINED && storage == SpvStorageClassPrivate;
    Id initializer = is_initialized ? value_id(emitter, global->initializer) : 0;
    Variable *variable =
        add_variable(emitter, (uintptr_t)global, storage, type_id(emitter, global->field.type), initializer);
    if (global->field.name)
        give_name(emitter, variable->id, global->field.name->text);
    if (global->space == SPACE_INLINE)
        describe_inline_variable(emitter, global, variable->id);
    decorate_address_holder(emitter, variable->id, global->field.type);
    return variable;
}

static Variable *add_global(Emitter *emitter, const IrGlobal *global) {
    if (global->space == SPACE_RESOURCE) {
        const Layout *layout = is_buffer(ir_type_without_arrays(global->field.type))
                                   ? layout_of_buffer(&emitter->layouts, global, emitter->options->vulkan.layout)
                                   : NULL;
        return add_resource(emitter, (uintptr_t)global, global, layout);
    }
    Variable *variable = (global->space == SPACE_STAGE ? add_stage_variable : add_plain_variable)(emitter, global);
    if (scalar_is_minimum_precision(ir_type_without_arrays(global->field.type)->scalar))
        DECORATE(emitter, variable->id, SpvDecorationRelaxedPrecision);
    return variable;
}

static void use_push_constant(Emitter *emitter, const IrGlobal *global) {
    const IrGlobal *other = emitter->usage.push_constant;
    if (other && other != global)
        report_error(emitter->context, global->field.location,
                     "an entry point can use only one push constant, but this one uses '%s' and '%s'",
                     other->field.name->text, global->field.name->text);
    emitter->usage.push_constant = other ? other : global;
}

const Variable *variable_of(Emitter *emitter, const IrGlobal *global) {
    if (emitter->has_inline_variables)
        global = first_of_built_in(emitter, global);
    if (global->binding.flags & BINDING_PUSH_CONSTANT)
        use_push_constant(emitter, global);
    Variable *variable = map_get(&emitter->variables, (uintptr_t)global);
    if (!variable) {
        Annotated annotated = next_annotated(emitter, 0);
        variable = add_global(emitter, global);
        annotated.id = variable->id;
        const IrVarying *varying = global->space == SPACE_STAGE ? global->field.varying : NULL;
        annotate(emitter, annotated, varying ? varying->annotations : global->binding.annotations);
    }
    return use_variable(emitter, variable);
}

const Variable *alias_of(Emitter *emitter, const IrGlobal *buffer, const Layout *layout) {
    uint64_t key = (uintptr_t)buffer + 1;
    Variable *variable = map_get(&emitter->variables, key);
    if (!variable) {
        variable = add_resource(emitter, key, buffer, layout);
        DECORATE(emitter, variable->id, SpvDecorationAliased);
        DECORATE(emitter, variable_of(emitter, buffer)->id, SpvDecorationAliased);
    }
    return use_variable(emitter, variable);
}

const Variable *passing_variable(Emitter *emitter, SpvStorageClass storage, const IrType *type) {
    uint64_t key = (uint64_t)type->id << 32 | storage << 2 | 2; /* Unlike the address of a global. */
    Variable *variable = map_get(&emitter->variables, key);
    if (!variable) {
        variable = add_variable(emitter, key, storage, type_id(emitter, type), 0);
        variable->location = emitter->outgoing_count++;
        if (uses_nvidia_rays(emitter->options) && storage != SpvStorageClassHitAttributeKHR)
            DECORATE(emitter, variable->id, SpvDecorationLocation, variable->location);
    }
    return use_variable(emitter, variable);
}

const Variable *count_variable(Emitter *emitter, SpvBuiltIn built_in) {
    uint64_t key = (uint64_t)built_in << 2 | 3;
    Variable *variable = map_get(&emitter->variables, key);
    if (!variable) {
        variable = add_variable(emitter, key, SpvStorageClassOutput, vector_type_id(emitter, SCALAR_U32, 1), 0);
        DECORATE(emitter, variable->id, SpvDecorationBuiltIn, built_in);
    }
    return use_variable(emitter, variable);
}

const IrGlobal *system_value_global(Emitter *emitter, SystemValue system, const IrType *type) {
    IrGlobalList *globals = &emitter->entry_point->stage_globals;
    ARRAY_EACH (i, *globals) {
        const IrGlobal *global = globals->items[i];
        if (global->role == ROLE_INPUT && global->field.varying->builtin == system)
            return global;
    }
    IrVarying *varying = NEW(emitter->module->arena, IrVarying);
    *varying = ir_unstated_varying();
    varying->builtin = system;
    varying->interpolation = emitter->entry_point->stage == STAGE_PIXEL ? INTERPOLATE_FLAT : 0;
    IrGlobal *global = ir_global_create(emitter->module, ir_field(NULL, type, emitter->location), SPACE_STAGE);
    global->field.varying = varying;
    ARRAY_PUSH(emitter->module->arena, *globals, global);
    return global;
}

#include "analysis/memory.h"
#include "ir/rewrite.h"
#include "layout/descriptors.h"
#include "pass/legalize/legalize.h"

typedef struct Resources {
    IrModule *module;
    Array(Descriptor) descriptors; /* In the order in which DXC gives out bindings. */
    Map heap_views;                /* By the id of the handle's type. */
    Map elements;                  /* Of flattened arrays, by the id of the array and the index. */
    const IrType *counter_type;
    bool has_native_heaps;

} Resources;

static Name *name_of(IrModule *module, const char *text) {
    return name_from(&module->context->names, text);
}

static void add_descriptor(Resources *resources, Descriptor descriptor) {
    ARRAY_PUSH(&resources->module->context->scratch, resources->descriptors, descriptor);
}

static IrGlobal *heap_view(Resources *resources, const IrValue *handle) {
    IrModule *module = resources->module;
    IrGlobal *view = map_get(&resources->heap_views, handle->type->id);
    if (view)
        return view;
    bool is_sampler = handle->type->resource.kind == RESOURCE_SAMPLER;
    Name *name = name_of(module, is_sampler ? "SamplerDescriptorHeap" : "ResourceDescriptorHeap");
    view = ir_global_create(module, ir_field(name, ir_type_array(module, handle->type, 0), handle->location),
                            SPACE_RESOURCE);
    map_put(&module->context->scratch, &resources->heap_views, handle->type->id, view);
    if (resources->has_native_heaps)
        view->binding.flags |= BINDING_IN_HEAP;
    else
        add_descriptor(resources, (Descriptor){view, NULL, is_sampler ? HEAP_SAMPLERS : HEAP_RESOURCES});
    return view;
}

static const IrType *counter_type(Resources *resources) {
    IrModule *module = resources->module;
    if (!resources->counter_type) {
        IrField *field = NEW(module->arena, IrField);
        *field = ir_field(name_of(module, "counter"), ir_type_scalar(module, SCALAR_I32), NO_LOCATION);
        const IrType *contents = ir_type_struct(module, name_of(module, "ACSBuffer.counter"), field, 1);
        resources->counter_type = ir_type_resource(
            module, (IrResource){.kind = RESOURCE_TEXTURE_BUFFER, .flags = RESOURCE_WRITABLE}, contents);
    }
    return resources->counter_type;
}

static IrGlobal *counter_of(Resources *resources, IrGlobal *buffer) {
    IrModule *module = resources->module;
    if (buffer->binding.counter)
        return buffer->binding.counter;
    const IrType *type = counter_type(resources), *buffer_type = buffer->field.type;
    bool is_array = buffer_type->kind == IR_TYPE_ARRAY;
    if (is_array)
        type = ir_type_array(module, type, buffer_type->count);
    Name *name = name_of(module, format_string(&module->context->scratch, "counter.var.%s", buffer->field.name->text));
    buffer->binding.counter = ir_global_create(module, ir_field(name, type, buffer->field.location), SPACE_RESOURCE);
    bool is_from_heap = is_array && map_get(&resources->heap_views, buffer_type->element->id) == buffer;
    add_descriptor(resources, (Descriptor){buffer->binding.counter, buffer, is_from_heap ? HEAP_COUNTERS : HEAP_COUNT});
    return buffer->binding.counter;
}

static IrValue *load_handle(IrBuilder *builder, const IrGlobal *global, IrValue *index, const IrValue *original) {
    IrValue *handle = ir_load(builder, index ? ir_access(builder, global->pointer, index) : global->pointer);
    handle->flags |= original->flags;
    return handle;
}

static IrValue *add_to_counter(Resources *resources, IrBuilder *builder, const IrValue *instruction) {
    const IrValue *buffer = instruction->operands[0], *place = buffer->operands[0];
    if (handle_global(buffer)->binding.flags & BINDING_IN_HEAP)
        report_fatal(builder->module->context, instruction->location, "SPV_EXT_descriptor_heap has no counters");
    IrGlobal *counter = counter_of(resources, handle_global(buffer));

    IrValue *handle = load_handle(builder, counter, place->op == IR_ACCESS ? place->operands[1] : NULL, buffer);
    IrValue *contents =
        IR_BUILD(builder, IR_BUFFER_POINTER, ir_type_pointer(builder->module, handle->type->element), 0, handle);
    IrValue *step = ir_convert(builder, instruction->operands[1], SCALAR_I32);
    IrValue *old = IR_BUILD(builder, IR_ATOMIC, step->type, COMBINE_ADD, ir_access_member(builder, contents, 0), step);
    return ir_convert(builder, old, instruction->type->scalar);
}

static IrValue *flat_index(IrBuilder *builder, const IrValue *access) {
    IrValue *index = ir_convert(builder, access->operands[1], SCALAR_U32);
    const IrValue *array = access->operands[0];
    if (array->op != IR_ACCESS)
        return index;
    IrValue *start = ir_with_number(builder, IR_MULTIPLY, flat_index(builder, array), array->type->element->count);
    return ir_binary(builder, IR_ADD, start, index);
}

static IrValue *lower_handles(IrRewriter *rewriter, IrValue *instruction) {
    IrBuilder *builder = &rewriter->builder;
    IrValue *const *operands = instruction->operands;
    if (instruction->op == IR_HEAP_HANDLE)
        return load_handle(builder, heap_view(rewriter->state, instruction), operands[0], instruction);
    if (instruction->op == IR_COUNTER_ADD)
        return add_to_counter(rewriter->state, builder, instruction);
    if (instruction->op == IR_LOAD && instruction->type->kind == IR_TYPE_RESOURCE && operands[0]->op == IR_ACCESS &&
        operands[0]->operands[0]->op == IR_ACCESS)
        return load_handle(builder, handle_global(instruction), flat_index(builder, operands[0]), instruction);
    return instruction;
}

/* The old pointer keeps its type until lower_handles has replaced its uses. */
static void keep_one_dimension(IrModule *module, IrGlobal *global) {
    const IrType *type = global->field.type;
    if (type->kind != IR_TYPE_ARRAY || type->element->kind != IR_TYPE_ARRAY)
        return;
    global->field.type = ir_type_array(module, ir_type_without_arrays(type), resource_count(type));
    global->pointer = ir_value_create(module, IR_GLOBAL, ir_type_pointer(module, global->field.type), 0);
    global->pointer->global = global;
}

static void declare(Resources *resources, IrGlobal *global) {
    keep_one_dimension(resources->module, global);
    if (global->binding.flags & BINDING_WITHOUT_DESCRIPTOR)
        return;
    add_descriptor(resources, (Descriptor){global, NULL, HEAP_COUNT});
    if (ir_type_without_arrays(global->field.type)->resource.flags & (RESOURCE_APPEND | RESOURCE_CONSUME))
        counter_of(resources, global);
}

/* For DXC, a cbuffer takes its turn after the resources that are declared inside it. */
static void declare_all(Resources *resources, IrGlobalList globals, Language language) {
    IrGlobal *open_block = NULL;
    ARRAY_EACH (i, globals) {
        IrGlobal *global = globals.items[i];
        if (global->space != SPACE_RESOURCE)
            continue;
        if (open_block && !(global->binding.flags & BINDING_IN_BLOCK)) {
            declare(resources, open_block);
            open_block = NULL;
        }
        if (is_block(global) && !open_block && language != LANGUAGE_SLANG)
            open_block = global;
        else
            declare(resources, global);
    }
    if (open_block)
        declare(resources, open_block);
}

static IrValue *load_from_own_binding(IrRewriter *rewriter, IrValue *instruction) {
    if (instruction->op != IR_LOAD || instruction->type->kind != IR_TYPE_RESOURCE ||
        instruction->operands[0]->op != IR_ACCESS)
        return instruction;
    IrModule *module = rewriter->builder.module;
    const IrGlobal *array = handle_global(instruction);
    const IrValue *index = instruction->operands[0]->operands[1];
    if (!array->field.type->count || instruction->type == ((Resources *)rewriter->state)->counter_type)
        return instruction;
    if (index->op != IR_CONSTANT || index->number >= array->field.type->count) {
        report_error(module->context, instruction->location,
                     "with '-fspv-flatten-resource-arrays', an index into '%s' must be constant and in range",
                     array->field.name->text);
        return instruction;
    }
    Map *elements = &((Resources *)rewriter->state)->elements;
    uint64_t key = (uint64_t)array->id << 32 | index->number;
    IrGlobal *element = map_get(elements, key);
    if (!element) {
        Name *name = name_of(module, format_string(&module->context->scratch, "%s[%u]", array->field.name->text,
                                                   (uint32_t)index->number));
        element = ir_global_create(module, ir_field(name, instruction->type, array->field.location), SPACE_RESOURCE);
        element->binding = array->binding;
        element->binding.vulkan_binding += (int32_t)index->number;
        map_put(&module->context->scratch, elements, key, element);
    }
    return ir_load(&rewriter->builder, element->pointer);
}

static void run(IrModule *module, const Options *options) {
    Resources resources = {.module = module,
                           .has_native_heaps = options->vulkan.has_native_heaps && options->target == TARGET_SPIRV};
    uint32_t declared_count = module->globals.count;
    declare_all(&resources, module->globals, options->language);
    ir_rewrite_module(module, lower_handles, &resources);
    for (uint32_t i = 0; i < declared_count; i++)
        if (module->globals.items[i]->binding.flags & BINDING_USES_COUNTER)
            counter_of(&resources, module->globals.items[i]);
    assign_descriptors(module->context, options, resources.descriptors.items, resources.descriptors.count);
    if (options->vulkan.flattens_resource_arrays)
        ir_rewrite_module(module, load_from_own_binding, &resources);
}

const Pass bind_resources = {"bind_resources", .run = run};

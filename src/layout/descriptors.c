#include "layout/descriptors.h"

typedef struct Assigner {
    Context *context;
    const VulkanOptions *options;
    uint32_t default_set;
    bool spreads_arrays; /* An array keeps a binding free for each element. */
    Map next_free;       /* From a slot that is taken to a later binding in its set: all between them are taken too. */
} Assigner;

uint32_t resource_count(const IrType *type) {
    return type->kind == IR_TYPE_ARRAY ? type->count * resource_count(type->element) : 1;
}

bool is_block(const IrGlobal *global) {
    const IrType *type = global->field.type;
    return (type->resource.kind == RESOURCE_CONSTANT_BUFFER || type->resource.kind == RESOURCE_TEXTURE_BUFFER) &&
           type->element->name == global->field.name;
}

char register_class_of(const IrType *type) {
    return resource_register_class(ir_type_without_arrays(type)->resource);
}

static uint32_t *taken(const Assigner *assigner, uint32_t set, uint32_t binding) {
    return map_get(&assigner->next_free, (uint64_t)set << 32 | binding);
}

static void take(Assigner *assigner, uint32_t set, uint32_t first, uint32_t count) {
    Arena *scratch = &assigner->context->scratch;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t end = first + count;
        map_put(scratch, &assigner->next_free, (uint64_t)set << 32 | (first + i),
                arena_copy(scratch, &end, sizeof end));
    }
}

/* The first of `count` free bindings in a row. */
static uint32_t find_free(Assigner *assigner, uint32_t set, uint32_t least, uint32_t count) {
    uint32_t first = least;
    for (const uint32_t *next; (next = taken(assigner, set, first));)
        first = *next;
    if (first != least)
        *taken(assigner, set, least) = first;
    for (uint32_t binding = first; binding - first < count; binding++)
        if (taken(assigner, set, binding))
            first = binding + 1;
    return first;
}

static uint32_t bindings_needed(const Assigner *assigner, const Descriptor *descriptor) {
    uint32_t count = resource_count(descriptor->global->field.type);
    if (is_empty_block(descriptor->global))
        return 0;
    return assigner->spreads_arrays && count && !descriptor->counted ? count : 1;
}

static void bind(Assigner *assigner, const Descriptor *descriptor, uint32_t set, uint32_t binding) {
    take(assigner, set, binding, bindings_needed(assigner, descriptor));
    descriptor->global->binding.vulkan_set = (int32_t)set;
    descriptor->global->binding.vulkan_binding = (int32_t)binding;
}

static uint32_t shift_of(const Assigner *assigner, char register_class, uint32_t space) {
    uint32_t amount = 0;
    ARRAY_EACH (i, assigner->options->shifts) {
        const BindingShift *shift = &assigner->options->shifts.items[i];
        if (shift->register_class == register_class && (shift->is_for_all_spaces || shift->space == space))
            amount = shift->amount;
    }
    return amount;
}

static uint32_t set_of(const Assigner *assigner, const Descriptor *descriptor) {
    const IrBinding *binding = &(descriptor->counted ? descriptor->counted : descriptor->global)->binding;
    int32_t set = binding->vulkan_binding != IR_UNSTATED ? binding->vulkan_set : binding->register_space;
    return set != IR_UNSTATED ? (uint32_t)set : assigner->default_set;
}

static void bind_stated(Assigner *assigner, const Descriptor *descriptor) {
    const IrBinding *stated = &descriptor->global->binding;
    int32_t binding =
        descriptor->counted ? descriptor->counted->binding.vulkan_counter_binding : stated->vulkan_binding;
    if (binding != IR_UNSTATED) {
        bind(assigner, descriptor, set_of(assigner, descriptor), (uint32_t)binding);
    } else if (stated->register_index != IR_UNSTATED) {
        /* A combined sampler goes where its texture does. */
        char register_class = stated->flags & BINDING_COMBINED ? 't' : stated->register_class;
        uint32_t set = set_of(assigner, descriptor);
        bind(assigner, descriptor, set, (uint32_t)stated->register_index + shift_of(assigner, register_class, set));
    }
}

static void bind_automatically(Assigner *assigner, const Descriptor *descriptor) {
    const IrGlobal *global = descriptor->global;
    DescriptorSlot slot = assigner->options->loose_uniforms;
    if (!slot.is_stated || !(global->binding.flags & BINDING_LOOSE_UNIFORMS))
        slot = (DescriptorSlot){.set = set_of(assigner, descriptor)};
    if (assigner->options->shifts_automatic_bindings && !descriptor->counted)
        slot.binding += shift_of(assigner, register_class_of(global->field.type), slot.set);
    if (!slot.is_stated)
        slot.binding = find_free(assigner, slot.set, slot.binding, bindings_needed(assigner, descriptor));
    bind(assigner, descriptor, slot.set, slot.binding);
}

static DescriptorSlot listed_slot(const Assigner *assigner, const IrBinding *stated) {
    if (stated->flags & BINDING_LOOSE_UNIFORMS)
        return assigner->options->loose_uniforms;
    uint32_t space = stated->register_space != IR_UNSTATED ? (uint32_t)stated->register_space : assigner->default_set;
    DescriptorSlot slot = {0};
    ARRAY_EACH (i, assigner->options->register_bindings) {
        const RegisterBinding *listed = &assigner->options->register_bindings.items[i];
        if (listed->register_class == stated->register_class && listed->index == (uint32_t)stated->register_index &&
            listed->space == space)
            slot = listed->slot;
    }
    return slot;
}

/* With -fvk-bind-register, the command line says everything. */
static void bind_as_listed(Assigner *assigner, const Descriptor *descriptor) {
    const IrGlobal *global = descriptor->global;
    DescriptorSlot slot = listed_slot(assigner, &global->binding);
    if (!slot.is_stated && !is_empty_block(global))
        report_error(assigner->context, global->field.location, "'%s' has no binding among the '%s' flags",
                     global->field.name->text,
                     global->binding.flags & BINDING_LOOSE_UNIFORMS ? "-fvk-bind-globals" : "-fvk-bind-register");
    bind(assigner, descriptor, slot.set, slot.binding);
}

static void bind_heap(Assigner *assigner, DescriptorHeap heap, const Descriptor *descriptors, uint32_t count) {
    DescriptorSlot slot = assigner->options->heaps[heap];
    if (!slot.is_stated)
        slot.binding = find_free(assigner, slot.set, 0, 1);
    for (uint32_t i = 0; i < count; i++)
        if (descriptors[i].heap == heap)
            bind(assigner, &descriptors[i], slot.set, slot.binding);
}

/* As with slangc, they get a set of their own, with a binding for each class of descriptor. */
static void bind_slang_heaps(Assigner *assigner, uint32_t set, const Descriptor *descriptors, uint32_t count) {
    enum { SAMPLERS, COMBINED_SAMPLERS, OTHERS, COUNTERS };
    Map used = {0};
    for (uint32_t i = 0; i < count; i++)
        if (descriptors[i].heap == HEAP_COUNT)
            map_put(&assigner->context->scratch, &used, (uint32_t)descriptors[i].global->binding.vulkan_set, assigner);
    while (map_get(&used, set))
        set++;
    for (const Descriptor *each = descriptors; each != descriptors + count; each++) {
        if (each->heap == HEAP_COUNT || assigner->options->heaps[each->heap].is_stated)
            continue;
        bool is_combined = ir_type_without_arrays(each->global->field.type)->resource.kind == RESOURCE_SAMPLED_TEXTURE;
        bind(assigner, each, set,
             each->heap == HEAP_SAMPLERS   ? SAMPLERS
             : each->heap == HEAP_COUNTERS ? COUNTERS
             : is_combined                 ? COMBINED_SAMPLERS
                                           : OTHERS);
    }
}

void assign_descriptors(Context *context, const Options *options, const Descriptor *descriptors, uint32_t count) {
    ArenaMark mark = arena_mark(&context->scratch);
    Assigner assigner = {.context = context, .options = &options->vulkan, .default_set = options->default_space};
    /* DXC splits structs of resources with the pass that flattens arrays, and makes room for both at once. */
    assigner.spreads_arrays = options->vulkan.flattens_resource_arrays;
    for (uint32_t i = 0; i < count && options->language != LANGUAGE_SLANG; i++)
        assigner.spreads_arrays |= (descriptors[i].global->binding.flags & BINDING_IN_STRUCT) != 0;
    for (DescriptorHeap heap = 0; heap < HEAP_COUNT; heap++)
        if (options->vulkan.heaps[heap].is_stated)
            take(&assigner, options->vulkan.heaps[heap].set, options->vulkan.heaps[heap].binding, 1);
    for (uint32_t i = 0; i < count; i++)
        if (descriptors[i].heap == HEAP_COUNT)
            (options->vulkan.register_bindings.count ? bind_as_listed : bind_stated)(&assigner, &descriptors[i]);
    for (uint32_t i = 0; i < count; i++)
        if (descriptors[i].heap == HEAP_COUNT && descriptors[i].global->binding.vulkan_binding == IR_UNSTATED)
            bind_automatically(&assigner, &descriptors[i]);
    for (DescriptorHeap heap = 0; heap < HEAP_COUNT; heap++)
        bind_heap(&assigner, heap, descriptors, count);
    if (options->language == LANGUAGE_SLANG)
        bind_slang_heaps(&assigner, options->slang.bindless_set, descriptors, count);
    arena_rewind(&context->scratch, mark);
}

/* Further globals for what one resource holds: a texture with a sampler built in, or a buffer's words as another type.
 * The `texture` of an alias's binding is the resource itself. */
#include "layout/descriptors.h"
#include "layout/texels.h"
#include "target/glsl/target.h"

/* What tells the aliases of one resource apart. */
typedef struct Alias {
    const IrType *type;
    const char *suffix; /* Of its name. */
    IrGlobal *sampler;  /* Or NULL. */
    uint32_t sampler_index;
} Alias;

static IrGlobal *alias_global(Glsl *glsl, IrGlobal *original, Alias alias) {
    IrModule *module = glsl->module;
    NameTable *names = &module->context->names;
    Name *key = name_from(names, format_string(module->arena, "%u %u %u %u", original->id, alias.type->id,
                                               alias.sampler ? alias.sampler->id + 1 : 0, alias.sampler_index));
    IrGlobal *global = map_get(&glsl->aliases, (uintptr_t)key);
    if (global)
        return global;
    IrField field = original->field;
    field.name = name_from(names, format_string(module->arena, "%s%s", field.name->text, alias.suffix));
    field.type = field.type->kind == IR_TYPE_ARRAY ? ir_type_array(module, alias.type, field.type->count) : alias.type;
    global = ir_global_create(module, field, SPACE_RESOURCE);
    global->binding = original->binding;
    global->binding.texture = original;
    global->binding.sampler = alias.sampler;
    global->index = alias.sampler_index;
    map_put(module->arena, &glsl->aliases, (uintptr_t)key, global);
    return global;
}

/* Where it is in an array of resources, or NULL. */
static IrValue *index_of(const IrValue *handle) {
    return handle->operands[0]->op == IR_ACCESS ? handle->operands[0]->operands[1] : NULL;
}

static IrValue *load_alias(Glsl *glsl, IrBuilder *builder, const IrValue *handle, Alias alias) {
    IrValue *pointer = alias_global(glsl, handle_global(handle), alias)->pointer;
    return ir_load(builder, index_of(handle) ? ir_access(builder, pointer, index_of(handle)) : pointer);
}

IrValue *glsl_buffer_alias(Glsl *glsl, IrBuilder *builder, const IrValue *buffer, const IrType *scalar) {
    IrResource resource = {.kind = RESOURCE_STRUCTURED_BUFFER, .flags = RESOURCE_WRITABLE};
    const char *suffix = format_string(glsl->module->arena, "_%s", scalar_info[scalar->scalar].name);
    return load_alias(glsl, builder, buffer,
                      (Alias){.type = ir_type_resource(glsl->module, resource, scalar), .suffix = suffix});
}

static void pair_with_sampler(const Glsl *glsl, Alias *alias, const IrValue *texture, const IrValue *sampler,
                              Location location) {
    Arena *arena = glsl->module->arena;
    const IrValue *index = index_of(sampler);
    alias->sampler = handle_global(sampler);
    alias->suffix = format_string(arena, "_%s", alias->sampler->field.name->text);
    if (index && index == index_of(texture)) {
        alias->sampler_index = (uint32_t)IR_UNSTATED;
    } else if (index && index->op == IR_CONSTANT) {
        alias->sampler_index = (uint32_t)index->number;
        alias->suffix = format_string(arena, "%s_%u", alias->suffix, alias->sampler_index);
    } else if (index) {
        glsl_refuse(glsl, location,
                    "separate samplers, so the index of one must be a constant, or the same as its texture's");
    }
}

static bool compares(const IrValue *operation) {
    return (operation->op == IR_SAMPLE || operation->op == IR_GATHER) &&
           !ir_is_absent(operation->operands[TEXTURE_COMPARE]);
}

IrValue *glsl_combined_handle(Glsl *glsl, IrBuilder *builder, const IrValue *operation) {
    IrValue *texture = operation->operands[TEXTURE_HANDLE];
    const IrGlobal *global = handle_global(texture);
    IrResource resource = texture->type->resource;
    if (resource.flags & RESOURCE_WRITABLE || resource.shape == SHAPE_SUBPASS)
        return texture;
    bool samples = operation->op == IR_SAMPLE || operation->op == IR_GATHER || operation->op == IR_TEXTURE_LEVEL;
    const IrValue *model = samples ? operation : glsl_use(glsl, global)->sampling;
    if (model && operation->op == IR_TEXTURE_LOAD && compares(model))
        model = NULL;
    const IrValue *sampler = model ? model->operands[TEXTURE_SAMPLER] : glsl->module->absent;
    bool is_separate =
        !ir_is_absent(sampler) && !(has_own_sampler(global) && is_combined_sampler(handle_global(sampler)));
    if (glsl_is_vulkan(glsl) && (is_separate || !has_own_sampler(global)))
        return texture;
    resource.kind = RESOURCE_SAMPLED_TEXTURE;
    resource.flags |= model && compares(model) ? RESOURCE_COMPARISON : 0;
    Alias alias = {.type = ir_type_resource(glsl->module, resource, texture->type->element), .suffix = ""};
    if (is_separate)
        pair_with_sampler(glsl, &alias, texture, sampler, operation->location);
    return load_alias(glsl, builder, texture, alias);
}

/* OpenGL numbers each of these from 0. */
typedef enum UnitKind { UNIT_UNIFORM_BLOCK, UNIT_STORAGE_BLOCK, UNIT_TEXTURE, UNIT_IMAGE, UNIT_KIND_COUNT } UnitKind;

typedef struct UnitRange {
    UnitKind kind;
    uint64_t first, end;
} UnitRange;

typedef Array(UnitRange) UnitRanges;

static UnitKind unit_kind_of(const IrGlobal *global) {
    IrResource resource = resource_of(global);
    if (is_buffer_kind(resource.kind))
        return resource.kind == RESOURCE_CONSTANT_BUFFER ? UNIT_UNIFORM_BLOCK : UNIT_STORAGE_BLOCK;
    return resource.flags & RESOURCE_WRITABLE ? UNIT_IMAGE : UNIT_TEXTURE;
}

/* Gives the global the units from `first`, and returns that. If one is taken, it returns the next worth trying. */
static uint64_t try_units(Arena *arena, UnitRanges *taken, IrGlobal *global, uint64_t first) {
    uint32_t count = resource_count(global->field.type);
    UnitRange wanted = {unit_kind_of(global), first, first + (count ? count : 1)};
    ARRAY_EACH (i, *taken)
        if (taken->items[i].kind == wanted.kind && taken->items[i].first < wanted.end && first < taken->items[i].end)
            return taken->items[i].end;
    ARRAY_PUSH(arena, *taken, wanted);
    global->binding.vulkan_binding = (int32_t)first;
    global->binding.vulkan_set = 0;
    global->binding.flags &= ~(uint32_t)BINDING_PUSH_CONSTANT;
    return first;
}

static void take_lowest_units(Arena *arena, UnitRanges *taken, IrGlobal *global) {
    for (uint64_t first = 0, next; (next = try_units(arena, taken, global, first)) != first;)
        first = next;
}

/* Unused resources take part, so that the stages of one source file agree. */
void glsl_assign_units(Glsl *glsl) {
    Arena *arena = glsl->module->arena;
    IrGlobalList globals = glsl->module->globals, displaced = {0}, aliases = {0};
    UnitRanges taken = {0};
    ARRAY_EACH (i, globals) {
        IrGlobal *global = globals.items[i];
        if (global->space != SPACE_RESOURCE || resource_of(global).kind == RESOURCE_SAMPLER)
            continue;
        uint64_t own = (uint32_t)global->binding.vulkan_binding;
        if (global->binding.texture)
            ARRAY_PUSH(arena, aliases, global);
        else if (global->binding.vulkan_binding < 0 || try_units(arena, &taken, global, own) != own)
            ARRAY_PUSH(arena, displaced, global);
    }
    ARRAY_EACH (i, displaced)
        take_lowest_units(arena, &taken, displaced.items[i]);
    ARRAY_EACH (i, aliases) {
        IrBinding *binding = &aliases.items[i]->binding;
        GlobalUse *original = glsl_use(glsl, binding->texture);
        binding->vulkan_binding = binding->texture->binding.vulkan_binding;
        if (original->gave_unit && unit_kind_of(aliases.items[i]) == UNIT_TEXTURE)
            take_lowest_units(arena, &taken, aliases.items[i]);
        original->gave_unit = true;
    }
}

/* Makes a shader stage from SPIR-V. Drivers trust what they are given, so the usual slips are caught here: the wrong
 * file, the wrong entry point, a feature that the device lacks, a resource that the pipeline does not bind. */
#include "target/spirv/numbers.h"
#include "vulkan/abilities.h"
#include "vulkan/launch.h"

enum { MAGIC = 0x07230203, HEADER_WORDS = 5, BOUND_WORD = 3, MAX_BOUND = 1 << 22 };

static const struct {
    VkShaderStageFlagBits bit;
    uint32_t execution_model;
} stages[SHADER_STAGE_COUNT] = {
    [SHADER_VERTEX] = {VK_SHADER_STAGE_VERTEX_BIT, SpvExecutionModelVertex},
    [SHADER_HULL] = {VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, SpvExecutionModelTessellationControl},
    [SHADER_DOMAIN] = {VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, SpvExecutionModelTessellationEvaluation},
    [SHADER_GEOMETRY] = {VK_SHADER_STAGE_GEOMETRY_BIT, SpvExecutionModelGeometry},
    [SHADER_PIXEL] = {VK_SHADER_STAGE_FRAGMENT_BIT, SpvExecutionModelFragment},
    [SHADER_COMPUTE] = {VK_SHADER_STAGE_COMPUTE_BIT, SpvExecutionModelGLCompute},
    [SHADER_RAY_GENERATION] = {VK_SHADER_STAGE_RAYGEN_BIT_KHR, SpvExecutionModelRayGenerationKHR},
    [SHADER_INTERSECTION] = {VK_SHADER_STAGE_INTERSECTION_BIT_KHR, SpvExecutionModelIntersectionKHR},
    [SHADER_ANY_HIT] = {VK_SHADER_STAGE_ANY_HIT_BIT_KHR, SpvExecutionModelAnyHitKHR},
    [SHADER_CLOSEST_HIT] = {VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR, SpvExecutionModelClosestHitKHR},
    [SHADER_MISS] = {VK_SHADER_STAGE_MISS_BIT_KHR, SpvExecutionModelMissKHR},
    [SHADER_CALLABLE] = {VK_SHADER_STAGE_CALLABLE_BIT_KHR, SpvExecutionModelCallableKHR},
    [SHADER_AMPLIFICATION] = {VK_SHADER_STAGE_TASK_BIT_EXT, SpvExecutionModelTaskEXT},
    [SHADER_MESH] = {VK_SHADER_STAGE_MESH_BIT_EXT, SpvExecutionModelMeshEXT},
};

typedef struct IdFacts {
    const uint32_t *body; /* Of a function that has not been visited. */
    uint32_t set, binding;
    bool has_binding;
} IdFacts;

typedef struct Module {
    const char *path;
    const uint32_t *words, *end;
    IdFacts *ids;
    const char *entry_name;
    uint32_t entry_id;
} Module;

static uint32_t length_of(const uint32_t *instruction) {
    return *instruction >> 16;
}

static uint32_t opcode_of(const uint32_t *instruction) {
    return *instruction & 0xFFFF;
}

static void expect_well_formed(const Module *module, bool is_well_formed) {
    if (!is_well_formed)
        fail("'%s' is not a whole SPIR-V module", module->path);
}

static uint32_t word_at(const Module *module, const uint32_t *instruction, uint32_t index) {
    expect_well_formed(module, index < length_of(instruction));
    return instruction[index];
}

static IdFacts *facts_of(const Module *module, uint32_t id) {
    expect_well_formed(module, id < module->words[BOUND_WORD]);
    return &module->ids[id];
}

static const char *string_at(const Module *module, const uint32_t *instruction, uint32_t index) {
    uint32_t length = length_of(instruction);
    expect_well_formed(module, index < length && memchr(instruction + index, 0, (length - index) * sizeof(uint32_t)));
    return (const char *)(instruction + index);
}

/* Some compilers rename every entry point to "main", so that name stands in when the wanted one is not there. */
static void consider_entry_point(Module *module, const uint32_t *instruction, const Shader *shader) {
    const char *name = string_at(module, instruction, 3);
    if (instruction[1] != stages[shader->stage].execution_model)
        return;
    if (strcmp(name, shader->label.name) == 0 || (!module->entry_name && strcmp(name, "main") == 0)) {
        module->entry_name = name;
        module->entry_id = instruction[2];
    }
}

static void note_decoration(const Module *module, const uint32_t *instruction) {
    IdFacts *facts = facts_of(module, word_at(module, instruction, 1));
    uint32_t decoration = word_at(module, instruction, 2);
    if (decoration == SpvDecorationDescriptorSet)
        facts->set = word_at(module, instruction, 3);
    if (decoration == SpvDecorationBinding) {
        facts->binding = word_at(module, instruction, 3);
        facts->has_binding = true;
    }
}

static Module scan_module(const Launch *launch, const Shader *shader, const Code *code) {
    Module module = {.path = code->path, .words = code->bytes};
    expect_well_formed(&module, code->size % sizeof(uint32_t) == 0 && code->size > HEADER_WORDS * sizeof(uint32_t) &&
                                    module.words[0] == MAGIC && module.words[BOUND_WORD] <= MAX_BOUND);
    module.end = module.words + code->size / sizeof(uint32_t);
    module.ids = NEW_ARRAY(launch->arena, IdFacts, module.words[BOUND_WORD]);
    for (const uint32_t *at = module.words + HEADER_WORDS; at < module.end; at += length_of(at)) {
        expect_well_formed(&module, length_of(at) > 0 && length_of(at) <= (size_t)(module.end - at));
        switch (opcode_of(at)) {
        case SpvOpCapability: require_spirv_capability(launch->device, word_at(&module, at, 1)); break;
        case SpvOpExtension: require_spirv_extension(launch->device, string_at(&module, at, 1)); break;
        case SpvOpEntryPoint: consider_entry_point(&module, at, shader); break;
        case SpvOpDecorate: note_decoration(&module, at); break;
        case SpvOpFunction: facts_of(&module, word_at(&module, at, 2))->body = at; break;
        default: break;
        }
    }
    if (!module.entry_name)
        refuse_at(shader->label.place, "'%s' has no %s entry point named '%s'", code->path,
                  shader_stages[shader->stage].name, shader->label.name);
    expect_well_formed(&module, facts_of(&module, module.entry_id)->body);
    return module;
}

static bool is_bound(const Pipeline *pipeline, const IdFacts *variable) {
    ARRAY_EACH (index, pipeline->resources) {
        const Resource *resource = &pipeline->resources.items[index];
        if (resource->set == variable->set &&
            (resource->binding == variable->binding || resource->counter_binding == variable->binding))
            return true;
    }
    return false;
}

static bool reads_through_pointer(uint32_t opcode) {
    return opcode == SpvOpLoad || opcode == SpvOpAccessChain || opcode == SpvOpArrayLength ||
           opcode == SpvOpImageTexelPointer;
}

/* Looks only at what the entry point reaches: a module may declare resources that it leaves unused. */
static void check_bindings(const Launch *launch, const Module *module, const Shader *shader) {
    Array(IdFacts *) functions = {0};
    ARRAY_PUSH(launch->arena, functions, facts_of(module, module->entry_id));
    while (functions.count) {
        IdFacts *function = ARRAY_POP(functions);
        for (const uint32_t *at = function->body; at && opcode_of(at) != SpvOpFunctionEnd; at += length_of(at)) {
            expect_well_formed(module, at + length_of(at) < module->end);
            if (opcode_of(at) == SpvOpFunctionCall)
                ARRAY_PUSH(launch->arena, functions, facts_of(module, word_at(module, at, 3)));
            if (!reads_through_pointer(opcode_of(at)))
                continue;
            const IdFacts *pointer = facts_of(module, word_at(module, at, 3));
            if (pointer->has_binding && !is_bound(launch->pipeline, pointer))
                refuse_at(shader->label.place,
                          "'%s' uses binding %u of set %u, which no resource has as its 'VulkanBinding'",
                          shader->label.name, pointer->binding, pointer->set);
        }
        function->body = NULL;
    }
}

static const VkSpecializationInfo *specialize(Arena *arena, const Shader *shader) {
    uint32_t count = shader->constants.count;
    VkSpecializationMapEntry *entries = NEW_ARRAY(arena, VkSpecializationMapEntry, count);
    uint8_t *data = NEW_ARRAY(arena, uint8_t, count * sizeof(uint64_t));
    for (uint32_t index = 0; index < count; index++) {
        const SpecializationConstant *constant = &shader->constants.items[index];
        entries[index] = (VkSpecializationMapEntry){constant->id, index * sizeof(uint64_t), constant->format->size};
        format_store(constant->format, data + entries[index].offset, 0, constant->bits);
    }
    VkSpecializationInfo info = {count, entries, count * sizeof(uint64_t), data};
    return count ? arena_copy(arena, &info, sizeof info) : NULL;
}

VkPipelineShaderStageCreateInfo create_stage(Launch *launch, const Shader *shader, const Code *code) {
    Module module = scan_module(launch, shader, code);
    check_bindings(launch, &module, shader);
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code->size, .pCode = module.words};
    VkPipelineShaderStageCreateInfo stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = stages[shader->stage].bit,
                                             .pName = module.entry_name,
                                             .pSpecializationInfo = specialize(launch->arena, shader)};
    VULKAN_TRY(vkCreateShaderModule, launch->device->handle, &info, NULL, &stage.module);
    device_own(launch->device, VK_OBJECT_TYPE_SHADER_MODULE, stage.module);
    return stage;
}

#include "target/spirv/emit/emit.h"
#include "target/spirv/emit/emitter.h"

enum { MAGIC_NUMBER = 0x07230203, UNREGISTERED_GENERATOR = 0, HEADER_LENGTH = 5 };

static void emit_linked_functions(Emitter *emitter, SpvLinkageType linkage) {
    ARRAY_EACH (i, emitter->module->functions) {
        IrFunction *function = emitter->module->functions.items[i];
        if (linkage == SpvLinkageTypeImport ? !function->is_imported : !function->is_exported || function->is_imported)
            continue;
        begin_function(emitter, function, NULL);
        emit_function(emitter);
        uint32_t start =
            put_with_text(emitter, SECTION_DECORATIONS, SpvOpDecorate,
                          WORDS(function_id(emitter, function), SpvDecorationLinkageAttributes), function->name->text);
        extend(emitter, SECTION_DECORATIONS, start, (uint32_t[]){linkage}, 1);
    }
}

static SpirvWords assemble(Emitter *emitter) {
    bool has_addresses = has_capability(emitter, SpvCapabilityPhysicalStorageBufferAddresses);
    if (has_capability(emitter, SpvCapabilityVulkanMemoryModel) && !uses_vulkan_memory_model(emitter))
        report_error(emitter->context, emitter->location,
                     "the capability VulkanMemoryModel needs '-fspv-use-vulkan-memory-model' here");
    PUT(emitter, SECTION_IMPORTS, SpvOpMemoryModel,
        has_addresses ? SpvAddressingModelPhysicalStorageBuffer64 : SpvAddressingModelLogical,
        uses_vulkan_memory_model(emitter) ? SpvMemoryModelVulkan : SpvMemoryModelGLSL450);
    uint32_t header[HEADER_LENGTH] = {MAGIC_NUMBER, emitter->version, UNREGISTERED_GENERATOR, emitter->bound, 0};
    uint32_t count = HEADER_LENGTH;
    for (Section section = 0; section < SECTION_BODY; section++)
        count += emitter->sections[section].count;
    SpirvWords words = {arena_allocate(&emitter->context->arena, count * sizeof *header), HEADER_LENGTH, count};
    memcpy(words.items, header, sizeof header);
    for (const SpirvWords *section = emitter->sections; section != &emitter->sections[SECTION_BODY]; section++) {
        if (section->count)
            memcpy(words.items + words.count, section->items, section->count * sizeof *header);
        words.count += section->count;
    }
    return words;
}

bool emit_spirv(IrModule *module, const Options *options, SpirvWords *words) {
    arena_return_spares(&module->context->scratch);
    Context *context = module->context;
    uint32_t earlier_errors = context->error_count;
    if (!module->entry_points.count && !options->vulkan.is_universal) {
        report_error(context, NO_LOCATION,
                     "Vulkan needs an entry point; a library of functions alone needs '-fspv-target-env=universal1.5'");
        return false;
    }
    ArenaMark mark = arena_mark(&context->scratch);
    Emitter emitter = {.module = module,
                       .context = context,
                       .arena = &context->scratch,
                       .options = options,
                       .version = options->vulkan.spirv_version,
                       .links = options->vulkan.is_universal && options->is_library,
                       .bound = 1,
                       .value_ids = NEW_ARRAY(&context->scratch, Id, module->value_count),
                       .function_ids = NEW_ARRAY(&context->scratch, Id, module->function_count),
                       .layouts = {.module = module}};
    ARRAY_EACH (i, module->globals)
        emitter.has_inline_variables |= module->globals.items[i]->space == SPACE_INLINE;
    require(&emitter, SpvCapabilityShader);
    put_sources(&emitter);
    annotate(&emitter, (Annotated){0}, module->requirements);
    emitter.has_vulkan_memory_model = module->has_subgroup_matrices || options->vulkan.uses_vulkan_memory_model ||
                                      has_capability(&emitter, SpvCapabilityVulkanMemoryModel);
    if (uses_vulkan_memory_model(&emitter))
        require(&emitter, SpvCapabilityVulkanMemoryModel);
    if (emitter.links) {
        require(&emitter, SpvCapabilityLinkage);
        emit_linked_functions(&emitter, SpvLinkageTypeImport);
        emit_linked_functions(&emitter, SpvLinkageTypeExport);
    }
    ARRAY_EACH (i, module->entry_points)
        emit_entry_point(&emitter, module->entry_points.items[i]);
    ARRAY_EACH (i, module->globals)
        if (module->globals.items[i]->space == SPACE_SPECIALIZATION)
            specialization_id(&emitter, module->globals.items[i]);
    *words = assemble(&emitter);
    arena_rewind(&context->scratch, mark);
    return context->error_count == earlier_errors;
}

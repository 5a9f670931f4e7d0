/* Needs bind_resources, and buffers to have their layouts.
 * Establishes that resources of different register classes have different bindings: Vulkan lets a texture share one
 * with its sampler, and WebGPU does not. Push constants become a uniform buffer. WGSL's own bindings stay as they are.
 */
#include "layout/descriptors.h"
#include "target/wgsl/passes.h"

static void run(IrModule *module, const Options *options) {
    static const char classes[] = "btus";
    Map holders = {0};
    for (int32_t step = 0; options->language != LANGUAGE_WGSL && classes[step]; step++) {
        ARRAY_EACH (i, module->globals) {
            IrGlobal *global = module->globals.items[i];
            if (global->space != SPACE_RESOURCE || register_class_of(global->field.type) != classes[step] ||
                is_empty_block(global))
                continue;
            IrBinding *binding = &global->binding;
            if (binding->flags & BINDING_PUSH_CONSTANT) {
                binding->flags &= ~(uint32_t)BINDING_PUSH_CONSTANT;
                binding->vulkan_set = 0;
                binding->vulkan_binding = SAMPLER_BINDING_OFFSET + BINDING_STEP;
            }
            uint64_t slot = (uint64_t)(uint32_t)binding->vulkan_set << 32 | (uint32_t)binding->vulkan_binding;
            const char *holder = map_get(&holders, slot);
            if (!holder)
                map_put(&module->context->scratch, &holders, slot, (void *)&classes[step]);
            else if (*holder != classes[step])
                binding->vulkan_binding = (int32_t)((uint32_t)binding->vulkan_binding + (uint32_t)step * BINDING_STEP);
        }
    }
}

const Pass wgsl_place_bindings = {"wgsl_place_bindings", .run = run};

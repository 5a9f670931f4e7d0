/* Raster and mesh pipelines. The fixed state is Direct3D's with culling off: +y is up, the target starts as zeros, and
 * the depth test passes what is at least as near. */
#include "vulkan/abilities.h"
#include "vulkan/launch.h"

typedef struct Targets {
    Image colour, depth;
    VkRect2D area;
} Targets;

static Targets create_targets(Launch *launch) {
    const Buffer *target = launch->pipeline->draw.target;
    Buffer depth = {.label = target->label, .format = &formats[DATA_DEPTH32], .channels = 1, .extent = target->extent};
    Targets targets = {.area.extent = {target->extent.width, target->extent.height}};
    targets.colour = create_image(launch->device, target, SHAPE_2D, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    targets.depth = create_image(launch->device, &depth, SHAPE_2D, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
    ARRAY_PUSH(launch->arena, launch->downloads, (Download){targets.colour, launch_buffer(launch, target)->handle});
    return targets;
}

static VkPipelineVertexInputStateCreateInfo describe_vertices(Arena *arena, const Draw *draw) {
    VkVertexInputBindingDescription binding = {.stride = draw->vertex_stride};
    VkVertexInputAttributeDescription *attributes =
        NEW_ARRAY(arena, VkVertexInputAttributeDescription, draw->attributes.count);
    ARRAY_EACH (index, draw->attributes) {
        const VertexAttribute *attribute = &draw->attributes.items[index];
        attributes[index] = (VkVertexInputAttributeDescription){
            .location = index,
            .format = vulkan_format(attribute->format, attribute->channels, attribute->place),
            .offset = attribute->offset};
    }
    return (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = draw->vertices != NULL,
        .pVertexBindingDescriptions = arena_copy(arena, &binding, sizeof binding),
        .vertexAttributeDescriptionCount = draw->attributes.count,
        .pVertexAttributeDescriptions = attributes,
    };
}

static const VkPrimitiveTopology topologies[] = {
    [TOPOLOGY_POINTS] = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
    [TOPOLOGY_LINES] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
    [TOPOLOGY_TRIANGLES] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
    [TOPOLOGY_PATCHES] = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST,
};

static const VkPipelineRasterizationStateCreateInfo rasterization = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
    .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
    .lineWidth = 1,
};

static const VkPipelineMultisampleStateCreateInfo multisampling = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
};

static const VkPipelineDepthStencilStateCreateInfo depth_test = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
    .depthTestEnable = VK_TRUE,
    .depthWriteEnable = VK_TRUE,
    .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
};

static const VkPipelineColorBlendAttachmentState overwriting = {
    .colorWriteMask =
        VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
};

static const VkPipelineColorBlendStateCreateInfo blending = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
    .attachmentCount = 1,
    .pAttachments = &overwriting,
};

static VkPipeline create_pipeline(const Launch *launch, const Targets *targets) {
    const Draw *draw = &launch->pipeline->draw;
    float width = (float)targets->area.extent.width, height = (float)targets->area.extent.height;
    VkViewport viewport = {.y = height, .width = width, .height = -height, .maxDepth = 1};
    VkPipelineViewportStateCreateInfo view = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL, 0, 1, &viewport, 1, &targets->area};
    VkPipelineVertexInputStateCreateInfo vertices = describe_vertices(launch->arena, draw);
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = topologies[draw->topology]};
    VkPipelineTessellationStateCreateInfo patches = {.sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
                                                     .patchControlPoints = draw->control_points};
    VkPipelineRenderingCreateInfo rendering = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                               .colorAttachmentCount = 1,
                                               .pColorAttachmentFormats = &targets->colour.format,
                                               .depthAttachmentFormat = targets->depth.format};
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &rendering,
        .stageCount = launch->pipeline->shaders.count,
        .pStages = launch->stages,
        .pVertexInputState = &vertices,
        .pInputAssemblyState = &assembly,
        .pTessellationState = draw->control_points ? &patches : NULL,
        .pViewportState = &view,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &multisampling,
        .pDepthStencilState = &depth_test,
        .pColorBlendState = &blending,
        .layout = launch->layout,
    };
    VkPipeline handle;
    VULKAN_TRY(vkCreateGraphicsPipelines, launch->device->handle, VK_NULL_HANDLE, 1, &info, NULL, &handle);
    return handle;
}

static void begin_rendering(VkCommandBuffer commands, const Targets *targets) {
    VkRenderingAttachmentInfo colour = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                        .imageView = targets->colour.view,
                                        .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    VkRenderingAttachmentInfo depth = colour;
    depth.imageView = targets->depth.view;
    depth.clearValue.depthStencil.depth = 1;
    VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                            .renderArea = targets->area,
                            .layerCount = 1,
                            .colorAttachmentCount = 1,
                            .pColorAttachments = &colour,
                            .pDepthAttachment = &depth};
    vkCmdBeginRendering(commands, &info);
}

static void draw_meshes(const Launch *launch) {
    static const uint32_t guaranteed[] = {65535, 65535, 65535};
    const uint32_t *groups = launch->pipeline->groups;
    require_device_extension(launch->device, VK_EXT_MESH_SHADER_EXTENSION_NAME);
    require_group_counts(launch, guaranteed);
    DEVICE_FUNCTION(launch->device, vkCmdDrawMeshTasksEXT)(launch->device->commands, groups[0], groups[1], groups[2]);
}

static void draw_vertices(Launch *launch) {
    const Draw *draw = &launch->pipeline->draw;
    const VkDeviceSize offset = 0;
    if (draw->vertices)
        vkCmdBindVertexBuffers(launch->device->commands, 0, 1, &launch_buffer(launch, draw->vertices)->handle, &offset);
    vkCmdDraw(launch->device->commands, draw->vertex_count, 1, 0, 0);
}

void record_draw(Launch *launch) {
    Targets targets = create_targets(launch);
    bind_pipeline(launch, VK_PIPELINE_BIND_POINT_GRAPHICS, create_pipeline(launch, &targets));
    begin_rendering(launch->device->commands, &targets);
    if (launch->pipeline->kind == PIPELINE_MESH)
        draw_meshes(launch);
    else
        draw_vertices(launch);
    vkCmdEndRendering(launch->device->commands);
}

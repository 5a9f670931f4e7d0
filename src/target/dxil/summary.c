#include "target/dxil/summary.h"

#include "ir/walk.h"
#include "layout/descriptors.h"
#include "layout/offsets.h"
#include "layout/registers.h"
#include "target/dxil/signature/signature.h"

DxilResourceClass dxil_resource_class(const IrType *type) {
    switch (register_class_of(type)) {
    case 'b': return DXIL_CBV;
    case 's': return DXIL_SAMPLER;
    case 'u': return DXIL_UAV;
    default: return DXIL_SRV;
    }
}

uint32_t dxil_coherence_of(const IrGlobal *global, const Options *options) {
    uint32_t flags = global->binding.flags;
    return flags & BINDING_REORDER_COHERENT && options->shader_model >= SHADER_MODEL(6, 9) ? BINDING_REORDER_COHERENT
                                                                                           : flags & BINDING_COHERENT;
}

static DxilResourceKind texture_kind(IrResource texture) {
    bool is_arrayed = texture.flags & RESOURCE_ARRAYED;
    if (texture.flags & RESOURCE_MULTISAMPLED)
        return is_arrayed ? DXIL_KIND_TEXTURE_2D_MULTISAMPLED_ARRAY : DXIL_KIND_TEXTURE_2D_MULTISAMPLED;
    switch (texture.shape) {
    case SHAPE_1D: return is_arrayed ? DXIL_KIND_TEXTURE_1D_ARRAY : DXIL_KIND_TEXTURE_1D;
    case SHAPE_3D: return DXIL_KIND_TEXTURE_3D;
    case SHAPE_CUBE: return is_arrayed ? DXIL_KIND_TEXTURE_CUBE_ARRAY : DXIL_KIND_TEXTURE_CUBE;
    case SHAPE_BUFFER: return DXIL_KIND_TYPED_BUFFER;
    default: return is_arrayed ? DXIL_KIND_TEXTURE_2D_ARRAY : DXIL_KIND_TEXTURE_2D;
    }
}

DxilResourceKind dxil_resource_kind(const IrType *type) {
    IrResource resource = ir_type_without_arrays(type)->resource;
    switch (resource.kind) {
    case RESOURCE_SAMPLER: return DXIL_KIND_SAMPLER;
    case RESOURCE_CONSTANT_BUFFER: return DXIL_KIND_CONSTANT_BUFFER;
    case RESOURCE_TEXTURE_BUFFER: return DXIL_KIND_TEXTURE_BUFFER;
    case RESOURCE_STRUCTURED_BUFFER: return DXIL_KIND_STRUCTURED_BUFFER;
    case RESOURCE_BYTE_BUFFER: return DXIL_KIND_RAW_BUFFER;
    case RESOURCE_ACCELERATION_STRUCTURE: return DXIL_KIND_ACCELERATION_STRUCTURE;
    case RESOURCE_FEEDBACK_TEXTURE: return DXIL_KIND_FEEDBACK_TEXTURE_2D + !!(resource.flags & RESOURCE_ARRAYED);
    default: return texture_kind(resource);
    }
}

DxilComponentType dxil_component_type(ScalarKind scalar) {
    static const uint8_t types[SCALAR_COUNT] = {
        [SCALAR_BOOL] = DXIL_COMPONENT_I1,         [SCALAR_I16] = DXIL_COMPONENT_I16,
        [SCALAR_U16] = DXIL_COMPONENT_U16,         [SCALAR_I32] = DXIL_COMPONENT_I32,
        [SCALAR_U32] = DXIL_COMPONENT_U32,         [SCALAR_I64] = DXIL_COMPONENT_I64,
        [SCALAR_U64] = DXIL_COMPONENT_U64,         [SCALAR_F16] = DXIL_COMPONENT_F16,
        [SCALAR_F32] = DXIL_COMPONENT_F32,         [SCALAR_F64] = DXIL_COMPONENT_F64,
        [SCALAR_MINIMUM_I16] = DXIL_COMPONENT_I16, [SCALAR_MINIMUM_U16] = DXIL_COMPONENT_U16,
        [SCALAR_MINIMUM_F16] = DXIL_COMPONENT_F16};
    return types[scalar];
}

uint32_t dxil_shader_kind(Stage stage) {
    enum { LIBRARY = 6 };
    return !stage ? LIBRARY : stage <= STAGE_COMPUTE ? stage - STAGE_PIXEL : stage - STAGE_COMPUTE + LIBRARY;
}

uint32_t dxil_input_primitive(const StageAttributes *attributes) {
    switch (attributes->input_primitive) {
    case PRIMITIVE_LINE_ADJACENT: return 6;
    case PRIMITIVE_TRIANGLE_ADJACENT: return 7;
    case PRIMITIVE_NONE: return attributes->input_control_points ? 7 + attributes->input_control_points : 0;
    default: return attributes->input_primitive;
    }
}

uint32_t dxil_output_topology(Stage stage, const StageAttributes *attributes) {
    static const struct {
        uint8_t geometry, hull, mesh;
    } numbers[] = {[PRIMITIVE_POINT] = {1, 1, 0},
                   [PRIMITIVE_LINE] = {3, 2, 1},
                   [PRIMITIVE_TRIANGLE] = {5, 0, 2},
                   [PRIMITIVE_TRIANGLE_CLOCKWISE] = {0, 3, 0},
                   [PRIMITIVE_TRIANGLE_COUNTERCLOCKWISE] = {0, 4, 0}};
    Primitive primitive = attributes->output_primitive;
    return stage == STAGE_GEOMETRY ? numbers[primitive].geometry
           : stage == STAGE_HULL   ? numbers[primitive].hull
                                   : numbers[primitive].mesh;
}

uint32_t dxil_stream_mask(const DxilEntryPoint *entry_point) {
    uint32_t mask = 0;
    ARRAY_EACH (i, entry_point->source->stage_globals)
        if (entry_point->source->stage_globals.items[i]->role == ROLE_STREAM)
            mask = mask << 1 | 1;
    return mask;
}

uint32_t dxil_validator_minor(const Options *options) {
    uint32_t needed = options->shader_model % 100, stated = options->dxil.validator_minor;
    return stated ? stated : needed > OLDEST_VALIDATOR_MINOR ? needed : OLDEST_VALIDATOR_MINOR;
}

DxilResource *dxil_resource_of(const DxilSummary *summary, const IrGlobal *global) {
    return global->space == SPACE_RESOURCE ? map_get(&summary->by_global, global->id) : NULL;
}

typedef struct Survey {
    DxilSummary *summary;
    DxilEntryPoint *entry_point; /* Or NULL. */
    Layouts layouts;
} Survey;

static uint32_t size_of(Survey *survey, const IrType *type) {
    return layout_of(&survey->layouts, type, ORDER_NONE, RULE_C)->size;
}

/* The resource that a handle, or a pointer into what one holds, comes from. NULL if that is a heap. */
static DxilResource *resource_behind(const DxilSummary *summary, const IrValue *value) {
    while (value->op != IR_GLOBAL && value->op != IR_HEAP_HANDLE && value->operand_count)
        value = value->operands[0];
    return value->op == IR_GLOBAL ? dxil_resource_of(summary, value->global) : NULL;
}

static void note_resource(DxilSummary *summary, IrGlobal *global) {
    Arena *arena = summary->module->arena;
    if (global->space != SPACE_RESOURCE || dxil_resource_of(summary, global))
        return;
    const IrType *type = global->field.type;
    DxilResource resource = {.global = global,
                             .class = dxil_resource_class(type),
                             .kind = dxil_resource_kind(type),
                             .count = resource_count(type) ? resource_count(type) : DXIL_UNBOUNDED};
    map_put(arena, &summary->by_global, global->id, arena_copy(arena, &resource, sizeof resource));
}

static void note_counter(Context *context, DxilResource *resource, const IrValue *instruction) {
    bool counts_up = instruction->operands[1]->number == 1;
    if (resource->has_counter && resource->counts_up != counts_up)
        report_error(context, instruction->location, "the counter of '%s' cannot be both incremented and decremented",
                     resource->global->field.name->text);
    resource->has_counter = true;
    resource->counts_up = counts_up;
}

static void survey_instruction(void *state, IrValue *instruction) {
    Survey *survey = state;
    IrValue **operands = instruction->operands;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (operands[i]->op == IR_GLOBAL)
            note_resource(survey->summary, operands[i]->global);
    DxilResource *resource = NULL;
    switch (instruction->op) {
    case IR_LOAD:
    case IR_STORE: dxil_note_stage_access(survey->summary, operands[0]); break;
    case IR_COUNTER_ADD:
        if ((resource = resource_behind(survey->summary, operands[0])))
            note_counter(survey->summary->module->context, resource, instruction);
        break;
    case IR_ATOMIC:
    case IR_COMPARE_EXCHANGE:
        if (scalar_bits(instruction->type->scalar) == 64 && (resource = resource_behind(survey->summary, operands[0])))
            resource->has_64_bit_atomics = true;
        break;
    case IR_SYSTEM_VALUE:
        if (survey->entry_point && instruction->immediate == SYSTEM_VIEW_ID)
            survey->entry_point->uses_view_id = true;
        break;
    case IR_DISPATCH_MESH:
        if (survey->entry_point)
            survey->entry_point->payload_size = size_of(survey, operands[3]->type->element);
        break;
    default: break;
    }
}

static void survey_entry_point(Survey *survey, DxilEntryPoint *entry_point) {
    const IrEntryPoint *source = entry_point->source;
    survey->entry_point = entry_point;
    ir_walk(&source->function->body, survey_instruction, survey);
    if (source->patch_function)
        ir_walk(&source->patch_function->body, survey_instruction, survey);
    survey->entry_point = NULL;
    ARRAY_EACH (i, source->stage_globals) {
        const IrGlobal *global = source->stage_globals.items[i];
        if (global->role == ROLE_HIT_ATTRIBUTES)
            entry_point->attribute_size = size_of(survey, global->field.type);
        else if (global->role >= ROLE_MESH_PAYLOAD)
            entry_point->payload_size = size_of(survey, global->field.type);
    }
}

static void list_resources(DxilSummary *summary) {
    IrModule *module = summary->module;
    Array(RegisterRange) ranges = {0};
    ARRAY_EACH (i, module->globals) {
        const IrGlobal *global = module->globals.items[i];
        DxilResource *resource = dxil_resource_of(summary, global);
        /* A library leaves the choice to the linker, unless it is given a space to choose in. */
        bool is_bound = !summary->options->is_library || summary->options->has_default_space ||
                        global->binding.register_index != IR_UNSTATED;
        if (global->space == SPACE_RESOURCE && is_bound)
            ARRAY_PUSH(module->arena, ranges, (RegisterRange){.global = global, .is_used = resource != NULL});
        if (!resource)
            continue;
        resource->id = summary->resources[resource->class].count;
        resource->space = (uint32_t)global->binding.register_space;
        resource->first = REGISTER_UNASSIGNED;
        ARRAY_PUSH(module->arena, summary->resources[resource->class], resource);
    }
    assign_registers(module->context, summary->options, ranges.items, ranges.count);
    check_registers(module->context, ranges.items, ranges.count);
    ARRAY_EACH (i, ranges) {
        DxilResource *resource = dxil_resource_of(summary, ranges.items[i].global);
        if (resource) {
            resource->space = ranges.items[i].space;
            resource->first = ranges.items[i].first;
        }
    }
}

bool dxil_summarize(DxilSummary *summary) {
    IrModule *module = summary->module;
    Survey survey = {.summary = summary, .layouts = {.module = module}};
    ARRAY_EACH (i, summary->entry_points)
        survey_entry_point(&survey, &summary->entry_points.items[i]);
    ARRAY_EACH (i, module->functions)
        if (module->functions.items[i]->is_exported)
            ir_walk(&module->functions.items[i]->body, survey_instruction, &survey);
    list_resources(summary);
    dxil_check_limits(summary);
    if (!summary->options->is_library && summary->entry_points.count)
        dxil_find_dependencies(summary, &summary->entry_points.items[0]);
    return !module->context->error_count;
}

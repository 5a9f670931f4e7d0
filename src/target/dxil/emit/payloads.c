/* The metadata that says which stages read and write each field of a ray's payload. */
#include "target/dxil/emit/emitter.h"

enum { TAG_STRUCT = 0, TAG_ACCESS = 0 };

typedef struct Annotator {
    DxEmitter *emitter;
    Map seen;
    Array(LlvmNode *) nodes;
} Annotator;

static LlvmNode *word(DxEmitter *emitter, uint32_t number) {
    return llvm_constant_node(&emitter->llvm, dx_i32(emitter, number));
}

/* Returns whether any field of it, at any depth, has qualifiers. */
static bool annotate(Annotator *annotator, const IrType *type) {
    DxEmitter *emitter = annotator->emitter;
    if (type->kind != IR_TYPE_STRUCT || map_get(&annotator->seen, type->id))
        return type->kind == IR_TYPE_STRUCT && map_get(&annotator->seen, type->id) == type;
    LlvmNode **fields = NEW_ARRAY(emitter->arena, LlvmNode *, type->count);
    bool has_qualifiers = false;
    for (uint32_t i = 0; i < type->count; i++) {
        const IrVarying *varying = type->fields[i].varying;
        uint32_t access = varying ? varying->payload_access : 0;
        has_qualifiers |= access || annotate(annotator, type->fields[i].type);
        fields[i] =
            llvm_list_node(&emitter->llvm, LLVM_LIST(LlvmNode, word(emitter, TAG_ACCESS), word(emitter, access)));
    }
    map_put(emitter->arena, &annotator->seen, type->id, has_qualifiers ? (void *)type : annotator);
    if (has_qualifiers) {
        LlvmValue *sample = llvm_constant(&emitter->llvm, LLVM_UNDEFINED, dx_shaped_type(emitter, type), NULL, 0);
        LlvmNode *pair[] = {llvm_constant_node(&emitter->llvm, sample),
                            llvm_list_node(&emitter->llvm, fields, type->count)};
        for (size_t i = 0; i < COUNT_OF(pair); i++)
            ARRAY_PUSH(emitter->arena, annotator->nodes, pair[i]);
    }
    return has_qualifiers;
}

static void annotate_traced(void *state, IrValue *instruction) {
    if (instruction->op == IR_TRACE_RAY)
        annotate(state, instruction->type);
}

void dx_emit_payload_qualifiers(DxEmitter *emitter) {
    const DxilOptions *options = &emitter->summary->options->dxil;
    if (!emitter->is_library || options->ignores_payload_qualifiers ||
        emitter->model < (options->has_payload_qualifiers ? 6u : 7u))
        return;
    Annotator annotator = {.emitter = emitter};
    LlvmNode *tag = word(emitter, TAG_STRUCT);
    ARRAY_PUSH(emitter->arena, annotator.nodes, tag);
    ARRAY_EACH (i, emitter->module->entry_points) {
        IrGlobalList globals = emitter->module->entry_points.items[i]->stage_globals;
        ARRAY_EACH (j, globals)
            if (globals.items[j]->role == ROLE_RAY_PAYLOAD)
                annotate(&annotator, globals.items[j]->field.type);
    }
    ARRAY_EACH (i, emitter->module->functions)
        ir_walk(&emitter->module->functions.items[i]->body, annotate_traced, &annotator);
    if (annotator.nodes.count > 1)
        llvm_name_nodes(
            &emitter->llvm, "dx.dxrPayloadAnnotations",
            LLVM_LIST(LlvmNode, llvm_list_node(&emitter->llvm, annotator.nodes.items, annotator.nodes.count)));
}

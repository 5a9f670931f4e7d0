/* What Direct3D's reflection reads of a buffer: an LLVM type with the shape of its contents, and for each struct in
 * that the names, offsets and scalar types of the members. */
#include "analysis/memory.h"
#include "target/dxil/emit/nodes.h"

enum { TAG_MATRIX = 2, TAG_OFFSET, TAG_NAME = 6, TAG_SCALAR, TAG_USED = 9 };

typedef struct Annotator {
    DxEmitter *emitter;
    Nodes annotations; /* Types and their annotations, in turn. */
    Map structs, names;
    bool **used_members; /* Of the structs in buffers, by the global's id. */
} Annotator;

typedef struct Member {
    const char *name;
    MatrixOrder order;
    MemberLayout place;
    bool is_used;
} Member;

/* As the source declares it. It has no rows if it is no matrix. */
typedef struct Matrix {
    uint32_t rows, columns;
    MatrixOrder order;
} Matrix;

/* A matrix of one row lies as one of one column does in the other order, and the IR has the same vector for both. It is
 * taken to be the one with the default order. */
static Matrix matrix_of(const DxEmitter *emitter, const IrType *type, MatrixOrder order) {
    MatrixOrder usual = emitter->summary->options->is_row_major_by_default ? ORDER_ROW_MAJOR : ORDER_COLUMN_MAJOR;
    if (type->kind == IR_TYPE_MATRIX)
        return (Matrix){type->count, type->element->count, order ? order : ORDER_ROW_MAJOR};
    if (type->kind != IR_TYPE_VECTOR || !order)
        return (Matrix){0};
    return order == usual ? (Matrix){1, type->count, usual} : (Matrix){type->count, 1, usual};
}

static LlvmType *reflect_struct(Annotator *annotator, const Layout *layout);

static LlvmType *reflect_type(Annotator *annotator, const Layout *layout, MatrixOrder order) {
    DxEmitter *emitter = annotator->emitter;
    const IrType *type = layout->type;
    if (type->kind == IR_TYPE_STRUCT)
        return reflect_struct(annotator, layout);
    if (type->kind == IR_TYPE_ARRAY)
        return llvm_type(&emitter->llvm, LLVM_ARRAY, type->count, reflect_type(annotator, layout->element, order));
    if (!ir_type_is_numeric(type))
        return emitter->i32;
    LlvmType *scalar = emitter->scalar_types[dx_stored_kind(type->scalar)];
    Matrix matrix = matrix_of(emitter, type, order);
    if (!matrix.rows)
        return type->kind == IR_TYPE_VECTOR ? llvm_type(&emitter->llvm, LLVM_VECTOR, type->count, scalar) : scalar;
    bool is_by_row = matrix.order == ORDER_ROW_MAJOR;
    uint32_t line_count = is_by_row ? matrix.rows : matrix.columns;
    LlvmType *line = llvm_type(&emitter->llvm, LLVM_VECTOR, is_by_row ? matrix.columns : matrix.rows, scalar);
    return line_count == 1 ? line : llvm_type(&emitter->llvm, LLVM_ARRAY, line_count, line);
}

static LlvmNode *annotate_member(DxEmitter *emitter, const Member *member) {
    const IrType *type = ir_type_without_arrays(member->place.layout->type);
    Matrix matrix = matrix_of(emitter, type, member->order);
    Nodes nodes = {0};
    push_tagged(emitter, &nodes, TAG_NAME, string_node(emitter, member->name));
    if (matrix.rows)
        push_tagged(emitter, &nodes, TAG_MATRIX,
                    words(emitter, (uint32_t[]){matrix.rows, matrix.columns, matrix.order}, 3));
    PUSH_WORDS(emitter, &nodes, TAG_OFFSET, member->place.offset);
    if (ir_type_is_numeric(type))
        PUSH_WORDS(emitter, &nodes, TAG_SCALAR, dxil_component_type(type->scalar));
    if (member->is_used)
        push_tagged(emitter, &nodes, TAG_USED, sized(emitter, emitter->i1, true));
    return list(emitter, nodes);
}

/* Reflection shows what follows the prefixes. */
static const char *unique_type_name(Annotator *annotator, const char *prefix, const char *name) {
    DxEmitter *emitter = annotator->emitter;
    const Name *whole =
        name_from(&emitter->context->names, format_string(emitter->arena, "hostlayout.%s%s", prefix, name));
    if (map_get(&annotator->names, (uintptr_t)whole))
        return format_string(emitter->arena, "%s.%u", whole->text, annotator->annotations.count / 2);
    map_put(emitter->arena, &annotator->names, (uintptr_t)whole, annotator);
    return whole->text;
}

static LlvmType *annotate(Annotator *annotator, const char *prefix, const char *name, uint32_t size,
                          const Member *members, uint32_t count) {
    DxEmitter *emitter = annotator->emitter;
    LlvmType **types = NEW_ARRAY(emitter->arena, LlvmType *, count);
    Nodes nodes = {0};
    PUSH_WORDS(emitter, &nodes, size);
    for (uint32_t i = 0; i < count; i++) {
        types[i] = reflect_type(annotator, members[i].place.layout, members[i].order);
        push(emitter, &nodes, annotate_member(emitter, &members[i]));
    }
    LlvmType *type = llvm_struct(&emitter->llvm, unique_type_name(annotator, prefix, name), types, count);
    push(emitter, &annotator->annotations,
         llvm_constant_node(&emitter->llvm, llvm_constant(&emitter->llvm, LLVM_UNDEFINED, type, NULL, 0)));
    push(emitter, &annotator->annotations, list(emitter, nodes));
    return type;
}

/* `is_used` may be NULL. */
static LlvmType *annotate_fields(Annotator *annotator, const char *prefix, const Layout *layout, const bool *is_used) {
    const IrType *type = layout->type;
    Member *members = NEW_ARRAY(annotator->emitter->arena, Member, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        const IrField *field = &type->fields[i];
        members[i] =
            (Member){field->name ? field->name->text : "", field->order, layout->members[i], is_used && is_used[i]};
    }
    return annotate(annotator, prefix, type->name ? type->name->text : "anon", layout->size, members, type->count);
}

/* A struct has one annotation, whose offsets count only in constant buffers, so those are described first. */
static LlvmType *reflect_struct(Annotator *annotator, const Layout *layout) {
    LlvmType *type = map_get(&annotator->structs, layout->type->id);
    if (!type) {
        type = annotate_fields(annotator, "struct.", layout, NULL);
        map_put(annotator->emitter->arena, &annotator->structs, layout->type->id, type);
    }
    return type;
}

static bool holds_constants(const DxilResource *resource) {
    return resource->kind == DXIL_KIND_CONSTANT_BUFFER || resource->kind == DXIL_KIND_TEXTURE_BUFFER;
}

/* The members of a cbuffer are its variables. Any other buffer has one. */
static LlvmType *reflect_buffer(Annotator *annotator, const DxilResource *resource) {
    const IrGlobal *global = resource->global;
    const IrType *handle = ir_type_without_arrays(global->field.type);
    const Layout *layout = dx_buffer_layout(annotator->emitter, handle, global);
    const char *name = global->field.name->text;
    if (!holds_constants(resource)) {
        Member element = {"h", handle->resource.order, {0, layout->element}, false};
        return annotate(annotator, "buffer.", name, layout->stride, &element, 1);
    }
    if (layout->type->name == global->field.name && handle == global->field.type)
        return annotate_fields(annotator, "", layout, annotator->used_members[global->id]);
    return annotate(annotator, "", name, layout->size, &(Member){name, ORDER_NONE, {0, layout}, false}, 1);
}

static void note_used_members(void *state, IrValue *instruction) {
    Annotator *annotator = state;
    bool is_whole = instruction->op == IR_LOAD;
    if ((!is_whole && instruction->op != IR_ACCESS) || instruction->operands[0]->op != IR_BUFFER_POINTER)
        return;
    const IrValue *pointer = instruction->operands[0];
    const IrGlobal *global = handle_global(pointer->operands[0]);
    const IrType *contents = pointer->type->element;
    if (!global || contents->kind != IR_TYPE_STRUCT)
        return;
    bool **is_used = &annotator->used_members[global->id];
    if (!*is_used)
        *is_used = NEW_ARRAY(annotator->emitter->arena, bool, contents->count);
    if (is_whole)
        memset(*is_used, true, contents->count);
    else
        (*is_used)[instruction->operands[1]->number] = true;
}

static void reflect_buffers(Annotator *annotator, bool wants_constants) {
    DxEmitter *emitter = annotator->emitter;
    for (DxilResourceClass class = 0; class < DXIL_CLASS_COUNT; class ++)
        ARRAY_EACH (i, emitter->summary->resources[class]) {
            const DxilResource *resource = emitter->summary->resources[class].items[i];
            if (wants_constants ? holds_constants(resource) : resource->kind == DXIL_KIND_STRUCTURED_BUFFER)
                emitter->reflected_types[resource->global->id] = reflect_buffer(annotator, resource);
        }
}

void dx_annotate_buffers(DxEmitter *emitter) {
    enum { OF_STRUCTS };
    const IrModule *module = emitter->module;
    Annotator annotator = {emitter, .used_members = NEW_ARRAY(emitter->arena, bool *, module->global_count)};
    emitter->reflected_types = NEW_ARRAY(emitter->arena, LlvmType *, module->global_count);
    ARRAY_EACH (i, emitter->summary->functions)
        ir_walk(&emitter->summary->functions.items[i].source->body, note_used_members, &annotator);
    PUSH_WORDS(emitter, &annotator.annotations, OF_STRUCTS);
    reflect_buffers(&annotator, true);
    reflect_buffers(&annotator, false);
    if (annotator.annotations.count > 1)
        name_node(emitter, "dx.typeAnnotations", list(emitter, annotator.annotations));
}

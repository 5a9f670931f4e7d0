#include "analysis/memory.h"
#include "ir/rewrite.h"
#include "layout/offsets.h"
#include "pass/legalize/legalize.h"

typedef struct Splitter {
    Layouts layouts;
    BufferLayout choice;
} Splitter;

static const Layout *layout_behind(Splitter *splitter, const IrValue *pointer) {
    if (pointer->op == IR_BUFFER_POINTER)
        return layout_of_buffer(&splitter->layouts, handle_global(pointer->operands[0]), splitter->choice);
    if (pointer->op == IR_ADDRESS_POINTER || pointer->op == IR_NODE_RECORD)
        return layout_at_address(&splitter->layouts, pointer->operands[0]->type, splitter->choice);
    const Layout *outer = layout_behind(splitter, pointer->operands[0]);
    return outer->members ? outer->members[pointer->operands[1]->number].layout : outer->element;
}

static bool is_accessed_whole(const Layout *layout) {
    const IrType *type = layout->type;
    if (type->kind == IR_TYPE_VECTOR)
        return !layout_is_spread(layout) || (layout->is_row && scalar_is_float(type->scalar));
    return !ir_type_is_composite(type) || (type->kind == IR_TYPE_MATRIX && scalar_is_float(type->scalar));
}

static IrValue *read(IrBuilder *builder, IrValue *pointer, const Layout *layout) {
    if (is_accessed_whole(layout))
        return ir_load(builder, pointer);
    IrValue **members = NEW_ARRAY(&builder->module->context->scratch, IrValue *, layout->type->count);
    for (uint32_t i = 0; i < layout->type->count; i++)
        members[i] = read(builder, ir_access_member(builder, pointer, i), layout_member(layout, i).layout);
    return ir_construct(builder, layout->type, members);
}

static void write(IrBuilder *builder, IrValue *pointer, const Layout *layout, IrValue *value) {
    if (is_accessed_whole(layout)) {
        ir_store(builder, pointer, value);
        return;
    }
    for (uint32_t i = 0; i < layout->type->count; i++) {
        IrValue *member = ir_extract(builder, value, i);
        write(builder, ir_access_member(builder, pointer, i), layout_member(layout, i).layout, member);
    }
}

static IrValue *visit(IrRewriter *rewriter, IrValue *instruction) {
    Splitter *splitter = rewriter->state;
    IrBuilder *builder = &rewriter->builder;
    IrValue **operands = instruction->operands;
    if (instruction->op == IR_BUFFER_STRIDE)
        return ir_constant_u32(
            builder->module,
            layout_of_buffer(&splitter->layouts, handle_global(operands[0]), splitter->choice)->stride);
    if (instruction->op != IR_LOAD && instruction->op != IR_STORE)
        return instruction;
    IrOp root = ir_pointer_root(operands[0])->op;
    if (root != IR_BUFFER_POINTER && root != IR_ADDRESS_POINTER && root != IR_NODE_RECORD)
        return instruction;
    const Layout *layout = layout_behind(splitter, operands[0]);
    if (is_accessed_whole(layout))
        return instruction;
    if (instruction->op == IR_LOAD)
        return read(builder, operands[0], layout);
    write(builder, operands[0], layout, operands[1]);
    return NULL;
}

void split_buffer_accesses(IrModule *module, BufferLayout layout) {
    ir_rewrite_module(module, visit, &(Splitter){{.module = module}, layout});
}

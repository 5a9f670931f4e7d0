/* Under every rule, the scalars of a random type are aligned, lie inside it, and never share a byte. */
#include "check.h"
#include "layout/offsets.h"

enum { TYPE_COUNT = 300, DEEPEST_TYPE = 3, MOST_MEMBERS = 4 };

static const IrType *random_type(IrModule *module, uint64_t *seed, uint32_t depth) {
    static const ScalarKind scalars[] = {SCALAR_BOOL, SCALAR_I16, SCALAR_F16, SCALAR_F32, SCALAR_U32, SCALAR_F64};
    uint32_t form = depth ? random_below(seed, 3) : 0, count = 1 + random_below(seed, MOST_MEMBERS);
    if (form == 0) {
        ScalarKind scalar = scalars[random_below(seed, COUNT_OF(scalars))];
        return ir_type_matrix(module, scalar, count, 1 + random_below(seed, MOST_MEMBERS));
    }
    if (form == 1)
        return ir_type_array(module, random_type(module, seed, depth - 1), count);
    IrField *fields = NEW_ARRAY(module->arena, IrField, count);
    for (uint32_t i = 0; i < count; i++) {
        fields[i] = ir_field(NULL, random_type(module, seed, depth - 1), NO_LOCATION);
        fields[i].order = (MatrixOrder)random_below(seed, 3);
    }
    return ir_type_struct(module, NULL, fields, count);
}

static void claim(const Layout *layout, uint32_t offset, bool *is_claimed, uint32_t size) {
    for (uint32_t i = 0; i < layout->type->count; i++)
        claim(layout_member(layout, i).layout, offset + layout_member(layout, i).offset, is_claimed, size);
    if (layout->type->kind != IR_TYPE_SCALAR)
        return;
    CHECK_EQUAL(offset % layout->size, 0);
    CHECK(offset + layout->size <= size);
    for (uint32_t i = offset; i < offset + layout->size; i++) {
        CHECK(!is_claimed[i]);
        is_claimed[i] = true;
    }
}

int main(void) {
    static Context context;
    context_initialize(&context);
    if (setjmp(context.unwind))
        return 1;
    Layouts layouts = {.module = ir_module_create(&context)};
    uint64_t seed = 1;
    for (uint32_t i = 0; i < TYPE_COUNT; i++) {
        const IrType *type = random_type(layouts.module, &seed, DEEPEST_TYPE);
        for (LayoutRule rule = RULE_C; rule <= RULE_RELAXED_STD430; rule++) {
            const Layout *layout = layout_of(&layouts, type, ORDER_COLUMN_MAJOR, rule);
            claim(layout, 0, NEW_ARRAY(&context.arena, bool, layout->size), layout->size);
        }
    }
    CHECK_EQUAL(context.error_count, 0);
    context_release(&context);
    return 0;
}

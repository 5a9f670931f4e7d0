/* What the metadata, the handles and RDAT all say of a node's ports. */
#include "target/dxil/records.h"

#include "layout/offsets.h"

static void find_grid(DxilPort *port, const Layout *layout, uint32_t offset) {
    const IrType *type = layout->type;
    for (uint32_t i = 0; type->kind == IR_TYPE_STRUCT && i < type->count; i++) {
        MemberLayout member = layout_member(layout, i);
        const IrType *field = type->fields[i].type;
        if (!ir_is_dispatch_grid(&type->fields[i])) {
            find_grid(port, member.layout, offset + member.offset);
            continue;
        }
        port->grid_offset = offset + member.offset;
        port->grid_type = dxil_component_type(ir_type_without_arrays(field)->scalar);
        port->grid_count = field->kind == IR_TYPE_SCALAR ? 1 : field->count;
    }
}

DxilPort dxil_describe_port(IrModule *module, const IrPort *source) {
    enum { COHERENT = 0x200 };
    DxilPort port = {.flags = source->type->count | (source->is_coherent ? COHERENT : 0)};
    if (!source->type->element)
        return port;
    Layouts layouts = {.module = module};
    const Layout *layout = layout_of(&layouts, source->type->element, ORDER_NONE, RULE_C);
    port.size = layout->size;
    port.alignment = layout->alignment;
    find_grid(&port, layout, 0);
    return port;
}

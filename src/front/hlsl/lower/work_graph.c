/* A node's attributes, its input and outputs, and their records. */
#include "front/hlsl/lower/direct3d.h"
#include "front/hlsl/lower/intrinsic.h"
#include "front/hlsl/sema/direct3d.h"

const IrType *lower_node_type(Lowering *lowering, const Type *type) {
    uint32_t flags = type->object->node_flags;
    require_dxil_or_spirv(lowering, lowering->builder.location, "a work graph");
    if (!type->element)
        return ir_type_node(lowering->module, flags, NULL);
    if (find_attribute(type->element->symbol->attributes, ATTRIBUTE_NODE_TRACK_SHARING))
        flags |= NODE_TRACKS_SHARING;
    return ir_type_node(lowering->module, flags, lower_type(lowering, type->element));
}

static IrNodeName name_in(const Attribute *attribute) {
    return (IrNodeName){attribute->text->text, attribute->numbers[1]};
}

static IrPort lower_port(Lowering *lowering, const Symbol *function, const Symbol *parameter) {
    IrPort port = {.type = lower_type(lowering, parameter->type),
                   .location = parameter->location,
                   .receiver.text = parameter->name ? parameter->name->text : "",
                   .shares_limit = IR_UNSTATED,
                   .is_coherent = (parameter->modifiers & MODIFIER(GLOBALLYCOHERENT)) != 0};
    LIST_EACH (const Attribute, attribute, parameter->attributes) {
        switch (attribute->kind) {
        case ATTRIBUTE_NODE_ID: port.receiver = name_in(attribute); break;
        case ATTRIBUTE_NODE_MAXIMUM_RECORDS: port.most_records = attribute->numbers[0]; break;
        case ATTRIBUTE_NODE_SHARED_RECORDS: port.shares_limit = node_output_named(function, attribute); break;
        case ATTRIBUTE_NODE_ARRAY_SIZE: port.array_size = attribute->numbers[0]; break;
        case ATTRIBUTE_NODE_UNBOUNDED: port.array_size = NODE_UNBOUNDED; break;
        default: break;
        }
        port.is_sparse |= attribute->kind == ATTRIBUTE_NODE_SPARSE || attribute->kind == ATTRIBUTE_NODE_UNBOUNDED;
    }
    return port;
}

static void read_node_attribute(IrNode *node, const Attribute *attribute) {
    switch (attribute->kind) {
    case ATTRIBUTE_NODE_ID: node->name = name_in(attribute); break;
    case ATTRIBUTE_NODE_SHARED_INPUT: node->shares_input_of = name_in(attribute); break;
    case ATTRIBUTE_NODE_PROGRAM_ENTRY: node->is_program_entry = true; break;
    case ATTRIBUTE_NODE_ROOT_ARGUMENTS: node->root_arguments = (int32_t)attribute->numbers[0]; break;
    case ATTRIBUTE_NODE_RECURSION: node->recursion_depth = attribute->numbers[0]; break;
    case ATTRIBUTE_NODE_GRID:
    case ATTRIBUTE_NODE_MAXIMUM_GRID:
        memcpy(node->grid, attribute->numbers, sizeof node->grid);
        node->is_grid_a_limit = attribute->kind == ATTRIBUTE_NODE_MAXIMUM_GRID;
        break;
    default: break;
    }
}

const IrNode *lower_node(Lowering *lowering, const Symbol *function) {
    Arena *arena = lowering->module->arena;
    require_dxil_or_spirv(lowering, function->location, "a node");
    IrNode *node = NEW(arena, IrNode);
    *node =
        (IrNode){.launch = node_launch_of(function), .name.text = function->name->text, .root_arguments = IR_UNSTATED};
    LIST_EACH (const Attribute, attribute, function->attributes)
        read_node_attribute(node, attribute);
    ARRAY_EACH (i, function->function->parameters) {
        const Symbol *parameter = function->function->parameters.items[i];
        if (!type_is_object(parameter->type, BUILTIN_NODE))
            continue;
        IrPort port = lower_port(lowering, function, parameter);
        if (port.type->count & NODE_INPUT)
            node->input = port;
        else
            ARRAY_PUSH(arena, node->outputs, port);
    }
    return node;
}

IrValue *lower_node_port(Lowering *lowering, const Symbol *function, const Symbol *parameter) {
    uint32_t direction = parameter->type->object->node_flags & NODE_INPUT, place = 0;
    for (Symbol *const *earlier = function->function->parameters.items; *earlier != parameter; earlier++)
        place += type_is_object((*earlier)->type, BUILTIN_NODE) &&
                 ((*earlier)->type->object->node_flags & NODE_INPUT) == direction;
    IrValue *port = ir_build(&lowering->builder, IR_NODE_PORT, lower_type(lowering, parameter->type), place, NULL, 0);
    return is_passed_by_pointer(parameter) ? copy_to_variable(lowering, port, parameter->name) : port;
}

IrValue *lower_node_record(Lowering *lowering, const Expression *content) {
    IrValue *records = lower_value(lowering, content->operands[0]),
            *index = lower_value(lowering, content->operands[1]);
    lowering->builder.location = content->location;
    return IR_BUILD(&lowering->builder, IR_NODE_RECORD, ir_type_pointer(lowering->module, records->type->element), 0,
                    records, index);
}

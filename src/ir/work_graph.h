/* What a node of a work graph says about itself, and about the records that it takes and gives. */
#ifndef IR_WORK_GRAPH_H
#define IR_WORK_GRAPH_H

#include "ir/ir.h"

/* With DXIL's numbers. */
typedef enum NodeLaunch { LAUNCH_BROADCASTING = 1, LAUNCH_COALESCING, LAUNCH_THREAD } NodeLaunch;

#define NODE_UNBOUNDED UINT32_MAX

typedef struct IrNodeName {
    const char *text; /* NULL if there is none. */
    uint32_t index;
} IrNodeName;

/* A node's input, or one of its outputs. */
typedef struct IrPort {
    const IrType *type; /* Of IR_TYPE_NODE. */
    Location location;
    IrNodeName receiver;   /* Of an output. */
    uint32_t most_records; /* Or 0, if the source does not say. */
    int32_t shares_limit;  /* The output whose `most_records` also counts this one's, or IR_UNSTATED. */
    uint32_t array_size;   /* 0 if the source does not say, or NODE_UNBOUNDED. */
    bool is_sparse;        /* The graph may lack a receiver. */
    bool is_coherent;
} IrPort;

struct IrNode {
    NodeLaunch launch;
    IrNodeName name, shares_input_of;
    bool is_program_entry;
    int32_t root_arguments; /* An index into the table of local root arguments, or IR_UNSTATED. */
    uint32_t grid[3];       /* Of a broadcasting node: how many groups a record launches. */
    bool is_grid_a_limit;   /* The record holds the size, which is at most `grid`. */
    uint32_t recursion_depth;
    IrPort input; /* Its type is NULL if the node takes none. */
    Array(IrPort) outputs;
};

static inline const IrPort *ir_port_of(const IrNode *node, const IrValue *port) {
    return port->type->count & NODE_INPUT ? &node->input : &node->outputs.items[port->immediate];
}

/* Whether the field of a record says how many groups the record launches. */
static inline bool ir_is_dispatch_grid(const IrField *field) {
    return field->varying && field->varying->semantic &&
           equal_ignoring_case(field->varying->semantic->text, "SV_DispatchGrid");
}

#endif

/* The functions that entry points and exports reach. */
#ifndef ANALYSIS_CALL_GRAPH_H
#define ANALYSIS_CALL_GRAPH_H

#include "ir/ir.h"

typedef struct CallNode {
    Array(IrValue *) calls; /* That the function makes. */
    uint32_t call_count;    /* Calls to it from functions that are reached. */
    bool is_root;           /* It is exported, or an entry point's. */
    bool is_reached, is_ordered;
} CallNode;

typedef struct CallGraph {
    CallNode *nodes;           /* By function id. */
    Array(IrFunction *) order; /* Each after those that it calls. */
} CallGraph;

/* It lives in the context's scratch arena. Recursion is a fatal error. */
CallGraph find_call_graph(IrModule *module);

#endif

/* Lowering what shader models 6.8 to 6.10 add. */
#ifndef FRONT_HLSL_LOWER_DIRECT3D_H
#define FRONT_HLSL_LOWER_DIRECT3D_H

#include "front/hlsl/lower/lowering.h"

/* work_graph.c */

const IrType *lower_node_type(Lowering *lowering, const Type *type);
/* With its ports. */
const IrNode *lower_node(Lowering *lowering, const Symbol *function);
/* The handle that a node's parameter stands for. */
IrValue *lower_node_port(Lowering *lowering, const Symbol *function, const Symbol *parameter);
/* A pointer to the record that an EXPRESSION_CONTENT picks. */
IrValue *lower_node_record(Lowering *lowering, const Expression *content);

/* intrinsic_direct3d.c */

const IrType *lower_algebra_matrix(Lowering *lowering, const Type *type);

/* direct3d.c */

void require_hit_objects(Lowering *lowering, Location location);
/* Marks the functions of dx/linalg.h, and reports the first hit object or matrix if the target has none. */
void finish_direct3d(Lowering *lowering);

#endif

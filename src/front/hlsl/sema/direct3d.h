/* What shader models 6.8 to 6.10 add to the language: work graphs, hit objects and linear algebra. All of it is checked
 * whatever the target; lowering refuses what a target lacks. */
#ifndef FRONT_HLSL_SEMA_DIRECT3D_H
#define FRONT_HLSL_SEMA_DIRECT3D_H

#include "front/hlsl/sema/checker.h"
#include "ir/work_graph.h"

/* work_graph.c */

const Type *instantiate_node_type(Checker *checker, const BuiltinType *builtin, const Syntax *name);
Expression *subscript_node(Checker *checker, Expression *object, Expression *index, Location location);
/* Completes a call of a method that has matched its row. */
Expression *finish_node_call(Checker *checker, Expression *call);
/* Checks a definition's attributes and parameters, be it a node or not. */
void check_node_function(Checker *checker, const Symbol *function);
/* From the attributes of a node, or 0 if they name no kind of launch. */
NodeLaunch node_launch_of(const Symbol *function);
/* The place among the function's outputs of the one that [MaxRecordsSharedWith] names, or IR_UNSTATED. */
int32_t node_output_named(const Symbol *function, const Attribute *sharing);

/* direct3d.c */

const Type *instantiate_algebra_matrix(Checker *checker, const BuiltinType *builtin, const Syntax *name);
/* Where `dx::HitObject::` leads. */
Scope *hit_object_scope(Checker *checker);
/* For a call of the constructor, which has no arguments. */
Expression *new_hit_object(Checker *checker, const Call *call);
/* As in `hit.MakeNop()`. NULL for any other call of a method. */
Expression *call_static_hit_method(Checker *checker, const Call *call);
/* The function of that name in `dx`, if a using directive makes it visible. */
Symbol *find_direct3d_function(Checker *checker, Name *name);
/* Checks what patterns cannot say of a call whose row needs shader model 6.`minor`. */
Expression *finish_direct3d_call(Checker *checker, Expression *call, uint32_t minor);
bool holds_long_vector(const Type *type);
/* Reports if what passes in or out of a shader holds a long vector, a hit object or a linear algebra matrix. */
void require_external_type(Checker *checker, const Type *type, Location location, const char *role);
/* The same for a definition's parameters and result, if it is an entry point. */
void check_stage_types(Checker *checker, const Symbol *function);
/* Reports if the type holds an object or a vector of more than four components. `role` says where it stands. */
bool require_plain_data(Checker *checker, const Type *type, Location location, const char *role);

#endif

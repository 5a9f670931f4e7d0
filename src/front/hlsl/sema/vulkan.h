/* What only Vulkan has. Each feature is refused by name where it is spelled, unless the target is SPIR-V. */
#ifndef FRONT_HLSL_SEMA_VULKAN_H
#define FRONT_HLSL_SEMA_VULKAN_H

#include "front/hlsl/sema/checker.h"

/* buffer_pointer.c */

bool require_vulkan(Checker *checker, const char *name, Location location);
const Type *instantiate_buffer_pointer(Checker *checker, const Syntax *name);
const Type *pointer_to(Checker *checker, const Type *pointee, MatrixOrder order, uint32_t alignment, Location location);
Expression *pointee_of(Checker *checker, Expression *pointer, Location location);
/* Between a pointer and its address. */
bool can_convert_pointer(const Type *from, const Type *to, bool is_explicit);
Expression *call_pointer_method(Checker *checker, const Call *call);
/* For the rows of intrinsics.def whose operation is INLINE_SPIRV. */
Expression *call_vulkan_function(Checker *checker, const Intrinsic *row, const Call *call);

/* inline_spirv.c */

const Type *instantiate_vulkan_type(Checker *checker, const BuiltinType *builtin, const Syntax *name);
/* vk::integral_constant<type, value> */
const Type *inline_constant_type(Checker *checker, const Type *type, Number value);
/* Gives an inline type the capabilities and extensions that an alias of it states. */
void annotate_alias(Checker *checker, const Type *type, const Declaration *alias);
void check_inline_variable(Checker *checker, Symbol *variable);
/* Of a function that has vk::ext_instruction. */
Expression *call_instruction(Checker *checker, Symbol *function, const Call *call);
Expression *call_execution_mode(Checker *checker, const Intrinsic *row, const Call *call);

#endif

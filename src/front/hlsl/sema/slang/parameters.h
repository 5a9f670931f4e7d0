/* What Slang adds to the parameters that an application supplies. */
#ifndef FRONT_HLSL_SEMA_SLANG_PARAMETERS_H
#define FRONT_HLSL_SEMA_SLANG_PARAMETERS_H

#include "front/hlsl/sema/slang/slang.h"

/* What a ConstantBuffer or a ParameterBlock would need to hold in place of this, or NULL. */
const char *block_element_fault(const Type *element);

/* The RESOURCE_DATA_LAYOUT flags that a type such as Std430DataLayout stands for. It reports any other type. */
uint32_t data_layout_named(Checker *checker, const Syntax *syntax);
/* NULL if the source names no layout at all. */
const Type *data_layout_of(Checker *checker, const Type *buffer);
/* A buffer's name with only its first argument. A second one goes to `layout`. */
const Syntax *without_data_layout(Checker *checker, const Syntax *name, uint32_t *layout);
/* As for slangc, the padding at the end counts only in std140. */
Extent extent_in_layout(const Type *type, uint32_t layout);

/* From texture.c. A texture's name with only its first argument, or NULL after an error. The others give slangc's
 * number for its format and, for a `_Texture`, which type it is. */
const Syntax *without_texture_numbers(Checker *checker, const Syntax *name, const BuiltinType **builtin,
                                      uint32_t *format);
const Syntax *with_first_argument(Checker *checker, const Syntax *name);

/* The T of a DescriptorHandle<T>. NULL for any other type. */
const Type *resource_of_handle(const Checker *checker, const Type *type);
/* The resource that a DescriptorHandle stands for. Any other value is returned as it is. */
Expression *through_handle(Checker *checker, Expression *value);

/* Returns whether a struct with `__AttributeUsage` declares the attribute, and then fills it in. */
bool check_user_attribute(Checker *checker, const Syntax *syntax, Attribute *attribute);

/* From dynamic_object.c: a name with its arguments, as a flag spells it. */
Syntax *read_path(Checker *checker, const char **cursor, Location location, uint32_t depth);
/* Adds the instances that the flags name as entry points to the program's functions. */
void instantiate_entry_points(Checker *checker);

/* Puts the program's parameters in slangc's order, and numbers the specialization constants that have no id. */
void arrange_parameters(Checker *checker);

#endif

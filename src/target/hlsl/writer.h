/* What the files that print HLSL share. */
#ifndef TARGET_HLSL_WRITER_H
#define TARGET_HLSL_WRITER_H

#include "target/text/printer.h"

/* Printer.state */
typedef struct Writer {
    bool *is_used;      /* By global id. */
    Map member_names;   /* By the id of a cbuffer or a tbuffer: an array of them, since they are at global scope. */
    Map constant_names; /* By value id. */
    Map struct_traits;  /* By type id. */
    Map helper_names;   /* By the Name that was wanted. */
    Map entry_points;   /* By the id of their function, or of their patch function. */
    bool has_matrices, has_vulkan_attributes; /* So far. Each needs a line at the top. */
} Writer;

/* module.c */

Text hlsl_print_module(IrModule *module, const Options *options);

/* The name that a helper function gets. Sets `*is_new` if the caller has yet to define it. */
const char *hlsl_helper_name(Printer *printer, const char *wanted, bool *is_new);

/* words.c */

extern const char hlsl_reserved_words[];
bool hlsl_is_reserved(const char *word);
/* A variable may have such a name, but DXC would call its own function in place of the user's. */
bool hlsl_is_built_in_function(const Name *name);

/* types.c */

const char *hlsl_type(Printer *printer, const IrType *type);
/* "type name[2][3]" */
const char *hlsl_declarator(Printer *printer, const IrType *type, const char *name);
/* The same with the field's orientation. */
const char *hlsl_field_declaration(Printer *printer, const IrField *field, const char *name);
/* What goes before the type of an input or an output, and what goes after its name. */
const char *hlsl_varying_attributes(Printer *printer, const IrField *field);
const char *hlsl_varying_modifiers(Printer *printer, const IrField *field);
const char *hlsl_semantic(Printer *printer, const IrField *field);
/* "[[vk::...]] " */
const char *hlsl_vulkan_attribute(Printer *printer, const char *format, ...) PRINTF_LIKE(2, 3);
/* The name of dx::linalg's ComponentType. */
const char *hlsl_component_type(ScalarKind scalar);

/* Whether a cast can spread a zero over it. */
bool hlsl_is_all_numbers(Printer *printer, const IrType *type);

/* A struct without data, or arrays of one. An initializer list cannot name it. */
static inline bool hlsl_is_empty(const IrType *type) {
    return ir_type_is_aggregate(type) && !type->leaf_count;
}

/* constants.c */

Form hlsl_constant_form(Printer *printer, const IrValue *constant);
/* What follows the `=` in a declaration. */
const char *hlsl_initializer(Printer *printer, const IrValue *constant);

/* forms.c */

Form hlsl_form(Printer *printer, const IrValue *value);
unsigned hlsl_placement(const IrValue *instruction);

/* intrinsics.c */

/* Of an operation that is a built-in function or a method. Others have no pattern. */
Form hlsl_intrinsic_form(Printer *printer, const IrValue *value);
/* The built-in function that the operation calls, or NULL. */
const char *hlsl_function_of(IrOp op);

/* linear_algebra.c */

Form hlsl_subgroup_matrix_form(Printer *printer, const IrValue *value);

/* globals.c */

void hlsl_name_globals(Printer *printer);
void hlsl_print_globals(Printer *printer);

/* stages.c */

const char *hlsl_entry_point_heading(Printer *printer, const IrEntryPoint *entry_point, const IrFunction *function);

#endif

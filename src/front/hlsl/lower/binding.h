/* What the files that lower the application's parameters share. */
#ifndef FRONT_HLSL_LOWER_BINDING_H
#define FRONT_HLSL_LOWER_BINDING_H

#include "front/hlsl/lower/lowering.h"

/* global.c */

IrBinding binding_of(Lowering *lowering, const Symbol *symbol);
/* Adds what the symbol's attributes and modifiers say. */
void add_binding(Lowering *lowering, const Symbol *symbol, IrBinding *binding);
/* Takes the next registers of the handle's own class, if the declaration states that class. */
void take_registers(Annotations *registers, const IrType *type, IrBinding *binding);
/* A pointer to a new global. */
IrValue *new_resource(Lowering *lowering, Name *name, const IrType *type, Location location, IrBinding binding);

/* slang_parameter.c */

/* Finds the sets that parameters other than blocks lie in. It comes before any is lowered. */
void reserve_sets(Lowering *lowering);
/* Makes a global for each resource in the uniform, as slangc does, and gives its value. `data` points to the rest of
 * it, or is NULL. */
IrValue *gather_slang_uniform(Lowering *lowering, const Symbol *variable, IrValue *data);
/* For a global of one handle, or arrays of it. */
void place_slang_resource(Lowering *lowering, const Symbol *variable, IrBinding *binding);

#endif

/* What the files that print WGSL share. */
#ifndef TARGET_WGSL_WRITER_H
#define TARGET_WGSL_WRITER_H

#include "layout/offsets.h"
#include "target/text/printer.h"
#include "target/wgsl/passes.h"

/* What the code does with a global, which WGSL makes part of its type. */
typedef struct GlobalUse {
    Location location;      /* Of its first use. */
    const IrType *contents; /* Of a buffer. */
    const char *sampler;    /* The name of the one that is built into a texture. */
    bool is_used, is_compared, is_read, is_written;
} GlobalUse;

/* Printer.state */
typedef struct Writer {
    GlobalUse *uses;  /* By global id. */
    Map entry_points; /* By the id of their function. */
    Map outputs;      /* Entry points, by the id of the struct that they return. */
    Layouts layouts;
    unsigned extensions;
    bool takes_derivatives, has_subgroup_operations, has_texture_barriers;
    bool is_in_heading;
} Writer;

static inline GlobalUse *wgsl_use_of(const Printer *printer, const IrGlobal *global) {
    return &((Writer *)printer->state)->uses[global->id];
}

/* module.c */

Text wgsl_print_module(IrModule *module, const Options *options);
/* NULL if WGSL lacks the stage. */
const char *wgsl_stage_name(Stage stage);
/* "@location(0) " and the like, for an input or an output. */
const char *wgsl_varying_attributes(Printer *printer, const IrField *field, Stage stage, bool is_output);

/* types.c */

const char *wgsl_type(Printer *printer, const IrType *type);
/* Refuses a scalar kind that WGSL lacks, and notes the extension for one that needs it. */
void wgsl_require_scalar(Printer *printer, ScalarKind scalar);

/* forms.c */

Form wgsl_form(Printer *printer, const IrValue *value);
unsigned wgsl_placement(const IrValue *instruction);

/* textures.c */

const char *wgsl_texture_type(Printer *printer, const IrGlobal *texture);
/* Of the operations from SAMPLE to TEXTURE_SAMPLE_COUNT. */
Form wgsl_texture_form(Printer *printer, const IrValue *value);

/* words.c */

extern const char wgsl_keywords[];
/* Whether the code may use it in WGSL's own meaning, or as a helper. */
bool wgsl_is_predeclared(const char *word);

#endif

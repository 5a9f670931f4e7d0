/* What the files of the GLSL target share.
 *
 * A matrix's rows are GLSL's columns, as in SPIR-V, so products are written backwards. A matrix that is not of floats
 * is an array of its rows. */
#ifndef TARGET_GLSL_TARGET_H
#define TARGET_GLSL_TARGET_H

#include "analysis/memory.h"
#include "layout/offsets.h"
#include "target/text/idioms.h"
#include "target/text/pipeline.h"

typedef enum GlslFeature {
#define FEATURE(identifier, subject, profiles, extension) FEATURE_##identifier,
#include "target/glsl/features.def"
#undef FEATURE
    FEATURE_COUNT
} GlslFeature;

typedef enum Packing { PACKING_STD430, PACKING_STD140, PACKING_SCALAR } Packing;

/* What the code does with a global, and what follows from that. */
typedef struct GlobalUse {
    bool is_used;
    bool is_read, is_written; /* Of a writable texture. */
    bool is_per_vertex;       /* Of a pixel shader's input. */
    bool gave_unit;           /* One of the texture's pairs has its unit. */
    const IrValue *sampling;  /* An instruction whose sampler can also serve those that need none. */
    Packing packing;
    const Layout *layout; /* Of a buffer that is declared with its members. Any other holds words. */
    uint32_t size;        /* Of one that holds words. */
    const char *name;
} GlobalUse;

/* Printer.state */
typedef struct Glsl {
    IrModule *module;
    const Options *options;
    IrEntryPoint *entry_point;
    Map uses;           /* By global id. */
    Map aliases;        /* By the Name of their key. */
    Map constant_names; /* By value id. */
    Map helper_names;   /* By IrOp. */
    bool is_required[FEATURE_COUNT];
    bool has_non_uniform_index;
    bool states_locations; /* Of what passes between stages. */
} Glsl;

static inline bool glsl_is_vulkan(const Glsl *glsl) {
    return glsl->options->glsl.profile == GLSL_VULKAN;
}

static inline bool glsl_is_embedded(const Glsl *glsl) {
    return glsl->options->glsl.profile >= GLSL_ES300;
}

static inline bool is_buffer_kind(ResourceKind kind) {
    return kind >= RESOURCE_CONSTANT_BUFFER && kind <= RESOURCE_BYTE_BUFFER;
}

static inline IrResource resource_of(const IrGlobal *global) {
    return ir_type_without_arrays(global->field.type)->resource;
}

/* features.c */

const char *glsl_profile_name(const Glsl *glsl);
bool glsl_has(const Glsl *glsl, GlslFeature feature);
/* Asks for its extension, or reports its first use if the profile lacks it. */
void glsl_require(Glsl *glsl, GlslFeature feature, Location location);
/* For what no profile has. */
_Noreturn void glsl_refuse(const Glsl *glsl, Location location, const char *subject);
/* The lines that start the file, once all else is printed. */
void glsl_append_preamble(const Glsl *glsl, Text *text);

/* survey.c */

GlobalUse *glsl_use(Glsl *glsl, const IrGlobal *global);
/* Fills in the uses from the code as it is now. */
void glsl_survey(Glsl *glsl);

/* buffers.c */

/* Finds each buffer a packing that gives its offsets, or else rewrites the code to take it as words. */
void glsl_lower_buffers(Glsl *glsl);
/* The declaration of a buffer, up to its instance name. `binding` goes among its layout qualifiers. */
const char *glsl_block(Printer *printer, const IrGlobal *buffer, const char *binding);

/* aliases.c */

/* The handle that GLSL samples or queries for a texture operation. It may have the sampler built in. */
IrValue *glsl_combined_handle(Glsl *glsl, IrBuilder *builder, const IrValue *operation);
/* The same memory as a buffer of such scalars. */
IrValue *glsl_buffer_alias(Glsl *glsl, IrBuilder *builder, const IrValue *buffer, const IrType *scalar);
/* Replaces Vulkan's bindings by OpenGL's units. */
void glsl_assign_units(Glsl *glsl);

/* operations.c, and its parts in textures.c and bit_casts.c */

/* Afterwards each instruction is one expression or statement of GLSL. */
void glsl_expand_operations(Glsl *glsl);
/* Other instructions come back as they are. */
IrValue *glsl_expand_texture_operation(Glsl *glsl, IrBuilder *builder, IrValue *instruction);
IrValue *glsl_bit_cast(IrBuilder *builder, IrValue *value, const IrType *type);

/* words.c */

extern const char glsl_reserved_words[];
bool glsl_is_reserved(const char *word);

/* types.c */

const char *glsl_type(Printer *printer, const IrType *type);
/* "type name[2][3]" */
const char *glsl_declarator(Printer *printer, const IrType *type, const char *name);
/* `family` is "texture", "sampler" or "image". */
const char *glsl_texture_type(Glsl *glsl, const IrType *type, const char *family, Location location);
Form glsl_constant_form(Printer *printer, const IrValue *constant);
/* What follows the `=` in the declaration of a global. */
const char *glsl_initializer(Printer *printer, const IrValue *constant);

/* forms.c and functions.c */

Form glsl_form(Printer *printer, const IrValue *value);
unsigned glsl_placement(const IrValue *instruction);
/* Of an operation that is a built-in function. Others have no pattern. */
Form glsl_function_form(Printer *printer, const IrValue *value);

/* stages.c */

/* Reports an entry point that the profile cannot hold, and returns whether there was none. */
bool glsl_check_entry_point(Glsl *glsl);
void glsl_name_stage_variables(Printer *printer);
void glsl_print_stage(Printer *printer);
/* Of a SYSTEM_VALUE, or of an instruction whose first operand points into a built-in. Others have no pattern. */
Form glsl_built_in_form(Printer *printer, const IrValue *value);

/* module.c */

Text glsl_print_module(Glsl *glsl);

#endif

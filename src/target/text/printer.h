/* What the targets that write source code share: names, expressions, statements and #line, in the syntax of C.
 *
 * A target runs printer_prepare (pipeline.h) and its own passes, starts a Printer with its Dialect, prints its globals,
 * calls printer_function for each function in `module->functions`, and takes the text from printer_finish.
 *
 * A pointer is printed as the place that it points to, so a pointer parameter is a reference. */
#ifndef TARGET_TEXT_PRINTER_H
#define TARGET_TEXT_PRINTER_H

#include "ir/ir.h"
#include "shader/options.h"

typedef struct Printer Printer;

/* From the tightest. */
typedef enum Precedence {
    PRECEDENCE_POSTFIX,
    PRECEDENCE_PREFIX,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_SUM,
    PRECEDENCE_SHIFT,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_BITS,
    PRECEDENCE_LOGIC,
    PRECEDENCE_CHOICE,
    PRECEDENCE_ANY
} Precedence;

/* How to write a value. In a pattern, $0 to $9 and $a to $f are its operands, $* is all of them with commas between,
 * and $T is its type. Operands get the parentheses that they need. */
typedef struct Form {
    const char *pattern;
    Precedence precedence;
    bool is_infix; /* The pattern is only an operator, which goes between the two operands. */
} Form;

typedef enum Placement {
    PLACE_OWN_STATEMENT = 1 << 0,   /* Its form can only initialize a variable. */
    PLACE_REPEATS_OPERANDS = 1 << 1 /* Its form names an operand more than once. */
} Placement;

typedef struct Dialect {
    const char *name;           /* For messages. */
    const char *reserved_words; /* With spaces between. */
    /* It has no `?:`, `do`, comma operator, fallthrough or unused expression, and `a < b, c > d` is a template. */
    bool has_wgsl_syntax;

    /* Asked once for each type. It may add a definition with printer_define. */
    const char *(*type)(Printer *printer, const IrType *type);
    /* Asked for each use of a value that has no name, constants and globals included. Most end in printer_common_form.
     * Without a pattern, the printer reports that the target lacks the operation. */
    Form (*form)(Printer *printer, const IrValue *value);
    /* Everything before the function's opening brace. See printer_parameters. */
    const char *(*heading)(Printer *printer, const IrFunction *function);

    bool numbers_files;    /* Its #line takes a number in place of a path. */
    uint32_t longest_name; /* Before a suffix is added. Or 0. */

    /* The rest may be NULL. */
    bool (*is_reserved)(const char *word);
    /* Only a field may have such a name. It must not hold once "_1" is appended. */
    bool (*is_predeclared)(const char *word);
    /* Declares a local or a parameter, in place of "type name". The type of a VARIABLE is given without its pointer. */
    const char *(*declaration)(Printer *printer, const IrValue *value, const IrType *type, const char *name);
    unsigned (*placement)(const IrValue *instruction);
    /* A line to go before a control instruction, or NULL. */
    const char *(*hint)(Printer *printer, const IrValue *control);
} Dialect;

typedef struct ValuePlan ValuePlan;
typedef struct NameUse NameUse;

struct Printer {
    const Dialect *dialect;
    void *state; /* The dialect's. */
    IrModule *module;
    const Options *options;
    Arena *arena;
    Text definitions; /* Types and helpers, in the order that they were completed. */
    Text code;        /* What follows them. */
    const IrFunction *function;
    Location location; /* Of the statement being printed. */

    /* The rest is the printer's own. */
    ValuePlan *plans;         /* By value id. */
    uint8_t *function_traits; /* By function id. */
    const char **function_names, **global_names;
    Map type_names, field_names, name_uses, defined;
    Array(const char *) paths;
    Array(NameUse *) locals;
    uint32_t temporary_count, depth;
    const char *path; /* With `line`, where a compiler takes the next line of `code` to be. */
    uint32_t line;
};

/* Makes jumps fit `break` and `continue`, after which the module must not change. Names are given out on first use,
 * so a target that needs certain ones asks for those first. */
void printer_start(Printer *printer, const Dialect *dialect, void *state, IrModule *module, const Options *options);

/* Appends a definition to `code`, or a prototype if the function is imported. Callees must come first. */
void printer_function(Printer *printer, const IrFunction *function);

/* The declarations of the function's parameters, with commas between. For Dialect.heading. */
const char *printer_parameters(Printer *printer, const IrFunction *function);

/* The definitions, and then the code. */
Text printer_finish(Printer *printer);

/* Helpers. Whether this is the first time that the key is seen, in which case the caller goes on to define it. */
bool printer_is_new(Printer *printer, const char *key);
void printer_define(Printer *printer, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends a line to `code`, after a #line if it needs one. NO_LOCATION needs none. */
void printer_line(Printer *printer, Location location, const char *format, ...) PRINTF_LIKE(3, 4);

/* Names. Each is the user's own, unless that is reserved, taken or no identifier. */
const char *printer_unique_name(Printer *printer, const char *wanted); /* A new one at global scope. */
const char *printer_type_name(Printer *printer, const char *wanted);   /* Likewise, and no field will have it. */
const char *printer_local_name(Printer *printer, const char *wanted);  /* Or in the current scope. */
/* For Dialect.declaration: the local is written as `place` from now on. A declaration that is just that is left out. */
const char *printer_set_place(Printer *printer, const IrValue *value, const char *place);
const char *printer_function_name(Printer *printer, const IrFunction *function);
const char *printer_global_name(Printer *printer, const IrGlobal *global);
/* Names a global that only the function being printed sees, as one of its parameters. For Dialect.heading. */
const char *printer_parameter_name(Printer *printer, const IrGlobal *global);
const char *printer_field_name(Printer *printer, const IrType *structure, uint32_t index);
const char *printer_type(Printer *printer, const IrType *type);

/* Expressions. */
const char *printer_expression(Printer *printer, const IrValue *value, Precedence loosest);

/* What the languages of C's family agree on: operators, calls, members, loads, stores, globals, and literals of bool,
 * 32-bit integers and finite floats. A composite is "$T($*)". Anything else has no pattern. */
Form printer_common_form(Printer *printer, const IrValue *value);

/* The form applied to operands that are names or other postfix expressions. For the bodies of helpers. */
const char *printer_apply(Printer *printer, Form form, const IrType *type, const char *const *operands, uint32_t count);

/* A finite number of any kind but bool, in decimal, with the suffix. */
Form printer_number(Printer *printer, ScalarKind scalar, Number number, const char *suffix);

/* In double quotes, with C's escapes. It is safe in a pattern. */
const char *printer_quote(Printer *printer, const char *text, size_t length);

/* A vector made of one value. That counts as one use, so its form must name only $0. */
bool printer_is_splat(const IrValue *value);

static inline Form postfix_form(const char *pattern) {
    return (Form){pattern, PRECEDENCE_POSTFIX, false};
}

static inline Form prefix_form(const char *pattern) {
    return (Form){pattern, PRECEDENCE_PREFIX, false};
}

#endif

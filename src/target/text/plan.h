/* What the printer's own files share. */
#ifndef TARGET_TEXT_PLAN_H
#define TARGET_TEXT_PLAN_H

#include "target/text/printer.h"

/* A function's effects cut it into epochs, within which memory does not change. */
struct ValuePlan {
    const char *name;   /* Once it is declared. */
    const Name *wanted; /* What the source called it. */
    const IrRegion *region;
    const IrValue *first_user;
    uint32_t use_count;
    uint32_t position, last_position; /* In a walk: its own, and that of its last use or of a control's end. */
    uint32_t epoch, latest_epoch;     /* Its own, and the last in which an expression that holds it is evaluated. */
    uint8_t depth;                    /* In that expression. */
    bool is_far;                      /* It is evaluated for another region. */
    bool is_repeated;                 /* It is wanted in several places of the text. */
    bool is_pinned;                   /* It must be evaluated where it stands. */
    bool is_inline;                   /* It is printed where it is used, and not as a statement. */
    bool is_choice;                   /* An IF that is printed as an expression for its one result. */
};

static inline ValuePlan *plan_of(const Printer *printer, const IrValue *value) {
    return &printer->plans[value->id];
}

/* Decides which values become parts of expressions. None moves across an effect that could change it. */
void printer_plan_function(Printer *printer, const IrFunction *function);

/* Whether the variable's first use is a store that can be its initializer. */
bool printer_is_declared_by_store(const Printer *printer, const IrValue *variable);

void printer_reserve_words(Printer *printer);

/* Names the value until printer_release_names is given a count of `locals` from before. */
const char *printer_name_local(Printer *printer, const IrValue *value);
void printer_release_names(Printer *printer, uint32_t count);

/* The value's own expression, even if it has a name. */
const char *printer_definition(Printer *printer, const IrValue *value);
const char *printer_negation(Printer *printer, const IrValue *condition);

/* The place or value of an INSERT's or an INSERT_DYNAMIC's member, within the variable that holds its result. */
const char *printer_inserted_member(Printer *printer, const IrValue *insert);

#endif

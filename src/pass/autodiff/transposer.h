/* What the files of transposition share. A backward derivative has two sweeps: the forward one is the primal, and the
 * reverse one retraces its path. Each tangent is a linear function of earlier ones, so the reverse sweep passes its
 * adjoint on to those. */
#ifndef PASS_AUTODIFF_TRANSPOSER_H
#define PASS_AUTODIFF_TRANSPOSER_H

#include "pass/autodiff/autodiff.h"

/* A loop parameter that changes by a constant in each round. */
typedef struct Induction {
    IrValue *start;
    IrValue *next; /* An ADD or a SUBTRACT, of the parameter and the constant. NULL if it is no induction. */
} Induction;

/* A round is one entry to the body, so the last round may be only the test that fails. */
typedef struct Rounds {
    uint32_t most;  /* 0 if it is not known. */
    bool is_proven; /* Rather than promised by the source. */
    bool is_exact;
} Rounds;

typedef struct Loop {
    struct Loop *outer;
    IrValue *control;
    Rounds rounds;
    bool has_jump_past;                     /* From inside it, to a control instruction around it. */
    bool is_taped;                          /* Some tape has a cell for each round. */
    IrValue *forward_round, *reverse_round; /* The number of the current one, in each sweep. */
    IrValue *last_round;                    /* A tape. */
} Loop;

/* Instructions of a region that run together. A segment ends after a control instruction that a jump may leave without
 * reaching what follows. */
typedef struct Segment {
    struct Segment *parent; /* That runs before it, or holds its control instruction. */
    struct Segment *rest;   /* Of the region. */
    Loop *loop;             /* The innermost. */
    IrValueList instructions;
    bool has_tangents;       /* Here, in its regions, or in the rest. */
    IrValue *was_entered;    /* A tape, or NULL. */
    IrValueList child_flags; /* The `was_entered` of those that it is the parent of. */
    IrRegion prologue;       /* What its reverse starts with: variables for adjoints, and recalled values. */
} Segment;

typedef struct Fact {
    Segment *segment; /* That defines the value. */
    bool is_tangent;

    /* Of a tangent. Its adjoint is the sum of a value and a variable's content, either of which may be NULL. */
    Segment *home; /* Whose reverse has those two. */
    IrValue *sum, *variable;

    /* Of any other value. */
    bool steers;       /* It decides a branch or an index, so it must be recalled exactly. */
    bool is_hoisted;   /* A variable that both sweeps use. */
    uint32_t epoch;    /* Of a load, or of a variable's last write. A whole nest of loops is one epoch. */
    uint32_t position; /* Of a parameter. */
    IrValue *tape, *recalled;

    /* Of a control instruction. */
    Segment *regions; /* The first segment of each. */
    uint32_t depth;
} Fact;

typedef struct Transposer {
    Differentiator *differentiator;
    IrModule *module;
    Arena *arena;
    IrBuilder builder; /* Of the reverse sweep. */
    Map facts;         /* By value. */
    Segment top, *current;
    IrRegion tapes; /* Their variables. */
    uint32_t epoch, depth, recall_depth;
} Transposer;

static inline Fact *fact_of(const Transposer *transposer, const IrValue *value) {
    return map_get(&transposer->facts, (uintptr_t)value);
}

static inline bool is_tangent(const Transposer *transposer, const IrValue *value) {
    const Fact *fact = fact_of(transposer, value);
    return fact && fact->is_tangent;
}

/* rounds.c */

Induction find_induction(const IrValue *loop, uint32_t parameter);
Rounds count_rounds(const IrValue *loop, bool has_jump_past);

/* tape.c. A tape is a variable with a cell for each round of the loops around what it keeps. */

/* What the forward sweep's value was, for use in the reverse sweep. */
IrValue *recall(Transposer *transposer, IrValue *value);
IrValue *recall_entry(Transposer *transposer, Segment *segment);
IrValue *recall_last_round(Transposer *transposer, Loop *loop);
/* Appends the primal's instructions, with stores to the tapes that were asked for. */
void build_forward_sweep(Transposer *transposer, IrBuilder *builder);

/* adjoints.c */

void accumulate(Transposer *transposer, IrValue *tangent, IrValue *adjoint);
/* All that has been accumulated, or NULL. */
IrValue *adjoint_of(Transposer *transposer, const IrValue *tangent);
/* Of a region's parameter, or of what a pointer names. It starts again from zero. */
IrValue *take_adjoint(Transposer *transposer, const IrValue *tangent);
void transpose_instruction(Transposer *transposer, IrValue *instruction);

/* A loop that goes through the indices below some count, last first. */
typedef struct Countdown {
    IrValue *loop, *index;
    IrRegion *outer;
} Countdown;

/* Between these two the builder is in its body. */
Countdown open_countdown(IrBuilder *builder, IrValue *count);
void close_countdown(IrBuilder *builder, Countdown countdown);

#endif

/* Declarations at module scope may come in any order. Neither walk recurses, as their chains have no limit. */
#include "front/wgsl/sema/checker.h"

#include <stdlib.h>

enum { UNSEEN, OPEN, ORDERED };

typedef struct Step {
    Symbol *declaration;
    uint32_t next_use;
} Step;

static _Noreturn void refuse_cycle(Checker *checker, const Expression *use, const Symbol *user) {
    const char *name = use->name->text, *verb = use->symbol->kind == SYMBOL_FUNCTION ? "calls" : "depends on";
    if (user == use->symbol)
        REFUSE(checker, use->location, "'%s' %s itself, and recursion is not allowed", name, verb);
    REFUSE(checker, use->location, "'%s' %s itself through '%s', and recursion is not allowed", name, verb,
           user->name->text);
}

void wgsl_order_declarations(Checker *checker) {
    Program *program = checker->program;
    Array(Step) path = {0};
    ARRAY_RESERVE(checker->arena, program->order, program->module.declarations.count);
    ARRAY_EACH (i, program->module.declarations) {
        Symbol *next = program->module.declarations.items[i];
        do {
            if (next && next->global->visit == UNSEEN) {
                next->global->visit = OPEN;
                ARRAY_PUSH(checker->arena, path, (Step){next, next->global->first_use});
            }
            if (!path.count)
                break;
            Step *step = &ARRAY_LAST(path);
            if (step->next_use == step->declaration->global->end_of_uses) {
                step->declaration->global->visit = ORDERED;
                step->declaration->global->rank = program->order.count;
                ARRAY_PUSH(checker->arena, program->order, ARRAY_POP(path).declaration);
                continue;
            }
            Expression *use = program->module.uses.items[step->next_use++];
            next = use->symbol = use->name->symbol;
            if (!next)
                wgsl_look_up_predeclared(use->name);
            else if (next->global->visit == OPEN)
                refuse_cycle(checker, use, step->declaration);
        } while (path.count);
    }
    checker->visit = ORDERED;
}

static int compare_ranks(const void *left, const void *right) {
    return (*(Symbol *const *)left)->global->rank < (*(Symbol *const *)right)->global->rank ? -1 : 1;
}

SymbolList wgsl_reach(Checker *checker, Symbol *declaration) {
    SymbolList reached = {0};
    declaration->global->visit = ++checker->visit;
    ARRAY_PUSH(checker->arena, reached, declaration);
    ARRAY_EACH (i, reached) {
        const Global *user = reached.items[i]->global;
        for (uint32_t use = user->first_use; use < user->end_of_uses; use++) {
            Symbol *used = checker->program->module.uses.items[use]->symbol;
            if (used && used->global->visit != checker->visit) {
                used->global->visit = checker->visit;
                ARRAY_PUSH(checker->arena, reached, used);
            }
        }
    }
    qsort(reached.items, reached.count, sizeof *reached.items, compare_ranks);
    return reached;
}

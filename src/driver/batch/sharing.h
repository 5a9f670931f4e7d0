/* Two ways to tell that a variant needs no compile of its own. `settings` stands for all its flags but the defines. */
#ifndef DRIVER_BATCH_SHARING_H
#define DRIVER_BATCH_SHARING_H

#include "driver/batch/ledger.h"
#include "driver/request.h"
#include "front/hlsl/pp/token.h"

/* Whether defines reach the output only through the tokens. If not, neither way may be used. */
bool sees_only_tokens(const Request *request);

/* Just after preprocessing: equal keys mean equal outputs and equal diagnostics. */
Digest key_of_tokens(Digest settings, const Request *request, const TokenList *tokens);

/* Before it: a precedent is a variant with the same macros defined, and the same value for each one whose value the
 * preprocessor read. That would take the same course again, so it need not run. The rest need the ledger's lock. */
Record *find_precedent(const Ledger *ledger, Digest settings, StringList defines);

/* Gives a variant's own record the key and the family of a precedent, unless that family has too many kinds. */
Record as_precedent(const Ledger *ledger, Digest settings, StringList defines, Record record);

/* Returns the ledger's record with that key, which may have been there before. */
Record *add_record(Ledger *ledger, Record record);

#endif

/* Leaving out, before they are parsed, the functions that an entry point cannot reach. */
#ifndef FRONT_HLSL_SYNTAX_UNUSED_FUNCTIONS_H
#define FRONT_HLSL_SYNTAX_UNUSED_FUNCTIONS_H

#include "base/context.h"
#include "front/hlsl/pp/token.h"

/* Removes the tokens of each HLSL function and method whose name stands only in others that are removed. `entry`, and
 * whatever is marked [shader], stay. It knows names and brackets and nothing more, so all overloads go or stay
 * together, and operators stay. */
void remove_unused_functions(Context *context, TokenList *tokens, const char *entry);

#endif

/* What the files of the preprocessor share.
 *
 * Tokens come from a stack of pending ones, or else from the scanner of the current file. Expanding a macro pushes its
 * replacement, on top of a marker that lets the macro be expanded again. A TOKEN_END on the stack is a barrier: it
 * ends the input until whoever pushed it takes it off. */
#ifndef FRONT_HLSL_PP_STATE_H
#define FRONT_HLSL_PP_STATE_H

#include "base/limits.h"
#include "front/hlsl/pp/preprocess.h"
#include "front/hlsl/pp/scanner.h"

/* Kinds and a flag that never reach the parser. */
enum {
    TOKEN_PARAMETER = TOKEN_KIND_COUNT, /* In a macro's body. Its `location` is the parameter's index. */
    TOKEN_RAW_PARAMETER,                /* Likewise, but beside ##, so that the argument is not expanded. */
    TOKEN_QUOTED_PARAMETER,             /* Likewise, after #. */
    TOKEN_JOIN,                         /* The operator ##. A TOKEN_PASTE that an argument brings is only a token. */
    TOKEN_MACRO_END,                    /* The marker under the replacement of the macro `name`. */

    TOKEN_NEVER_EXPANDS = 1 << 7, /* It was met in its own macro's replacement. */
    TOKEN_SPACING = TOKEN_FOLLOWS_SPACE | TOKEN_STARTS_LINE
};

typedef struct Preprocessor Preprocessor;

/* Changes the name of a built-in macro into its value, and returns false if it has none. */
typedef bool BuiltinMacro(Preprocessor *pp, Token *token);

typedef struct Macro {
    const Token *body;
    BuiltinMacro *builtin;
    Location location;
    uint32_t length;
    uint16_t parameter_count; /* The variadic one included. */
    bool is_function, is_variadic;
    bool is_plain; /* The body has no parameter and no ##. */
    bool is_expanding;
    uint8_t define_number; /* Its bit in `read_defines`: 0 unless it is from -D. */
} Macro;

/* What earlier inclusions have shown about a file. */
typedef struct Header {
    Name *guard; /* The file is empty while this macro is defined. */
    bool is_included_once;
} Header;

typedef struct Inclusion {
    Scanner includer;
    SourceFile *source;
    Header *header;
    Location first_token;
    uint32_t outer_condition_count;
} Inclusion;

typedef struct Condition {
    Location location;
    Name *guard; /* If it starts its file and is `#ifndef guard`, with no other branch. */
    bool is_taken, has_else;
} Condition;

/* Part of `work`. */
typedef struct TokenRange {
    uint32_t start, end;
} TokenRange;

typedef struct Argument {
    TokenRange raw, expanded;
    bool is_expanded;
} Argument;

typedef struct SavedMacro {
    struct SavedMacro *next;
    Macro *macro;
} SavedMacro;

struct Preprocessor {
    Scanner scanner;
    Context *context;
    Arena *arena;
    const Options *options;
    Files *files;

    TokenList pending;         /* The next one is last. */
    TokenList work;            /* A stack of the arguments and replacements of the calls under way. */
    Array(Argument) arguments; /* Likewise. */
    Text spelling;             /* Of the token that is being put together. */
    uint64_t work_done, searched_bytes;
    uint32_t nesting;
    uint8_t packing; /* TOKEN_PACKS_ROW_MAJOR and TOKEN_IN_SLANG_2026, for each token. */

    Array(Inclusion) inclusions;
    Array(Condition) conditions;
    Array(Name *) parameters;            /* Of the macro that is being defined. */
    Map headers;                         /* By File. */
    Map saved_macros;                    /* By Name, the head of a list. */
    const WarningLevels *warning_levels; /* Or NULL. */
    Array(const WarningLevels *) saved_warning_levels;
    uint32_t counter;
    uint8_t define_number; /* For the macro that is being defined. */
    uint64_t read_defines;
};

/* Whatever looks at a macro's body must say so. */
static inline const Macro *pp_read_macro(Preprocessor *pp, const Macro *macro) {
    pp->read_defines |= UINT64_C(1) << macro->define_number;
    return macro;
}

static inline bool may_expand(Token token) {
    return token.kind == TOKEN_IDENTIFIER && token.name->macro && !(token.flags & TOKEN_NEVER_EXPANDS);
}

static ALWAYS_INLINE bool is_word(Token token, const char *word) {
    return token.kind == TOKEN_IDENTIFIER && name_is(token.name, word);
}

static inline const char *pp_level_word(WarningLevel level) {
    return level == LEVEL_IGNORED ? "ignored" : level == LEVEL_WARNING ? "warning" : "error";
}

/* expand.c. Both give TOKEN_END at the end of a file, of a directive, and of an argument that is being expanded. */
Token pp_next_raw(Preprocessor *pp);
Token pp_next_expanded(Preprocessor *pp);
/* Appends expanded tokens until the list is full or one is TOKEN_END, and returns whether that is so. */
bool pp_fill(Preprocessor *pp, TokenList *tokens);
void pp_push_back(Preprocessor *pp, Token token);
void pp_push_pending(Preprocessor *pp, TokenRange range);
void pp_count_work(Preprocessor *pp, size_t amount); /* Against LIMIT_EXPANSION_WORK. */
void pp_push_work(Preprocessor *pp, Token token);

/* quick.c. With nothing pending, writes expanded tokens from `next` on, and returns their end. It stops at `limit`, at
 * a macro that needs the stack, which it leaves there, and before whatever else is not plain. */
Token *pp_copy_plain_tokens(Preprocessor *pp, Token *next, const Token *limit);

/* preprocess.c. Runs the directive that starts at `hash`. */
void pp_run_directive(Preprocessor *pp, Location hash);
bool pp_expect(Preprocessor *pp, Token token, TokenKind kind);
void pp_expect_end(Preprocessor *pp, const char *directive);
void pp_skip_rest(Preprocessor *pp);

/* define.c. The name is NULL after an error. */
Name *pp_read_macro_name(Preprocessor *pp);
void pp_define(Preprocessor *pp, Location location);
void pp_undefine(Preprocessor *pp, Location location);
void pp_define_from_option(Preprocessor *pp, const char *definition);

/* builtin.c */
void pp_define_builtins(Preprocessor *pp);

/* condition.c */
void pp_if(Preprocessor *pp, Location location);
void pp_ifdef(Preprocessor *pp, Location location);
void pp_ifndef(Preprocessor *pp, Location location);
void pp_elif(Preprocessor *pp, Location location);
void pp_else(Preprocessor *pp, Location location);
void pp_endif(Preprocessor *pp, Location location);

/* expression.c. Reads the rest of an #if. After an error it is false. */
bool pp_evaluate(Preprocessor *pp);

/* include.c */
void pp_enter_main_file(Preprocessor *pp, const char *path);
void pp_include(Preprocessor *pp, Location location);
bool pp_has_include(Preprocessor *pp);
void pp_leave_file(Preprocessor *pp);

/* pragma.c */
void pp_pragma(Preprocessor *pp, Location location);
bool pp_pragma_operator(Preprocessor *pp, Token *token);

/* Makes the warning levels hold in the current file from the scanner's place on. */
void pp_record_warning_levels(Preprocessor *pp);

#endif

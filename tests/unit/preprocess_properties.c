/* Properties of the preprocessor, on seeded random sources. */
#include "check.h"
#include "front/hlsl/pp/preprocess.h"

#define PICK(choices) (choices)[random_below(&seed, COUNT_OF(choices))]

static uint64_t seed = 1;
static Context texts; /* Only for its arena. */

static bool shows_places;

/* Each token with its orientation, or NULL after an error. `printed` gets what -P prints. */
static const char *tokens_of(const char *source, Text *printed) {
    static Context context;
    static const Options options;
    context_initialize(&context);
    if (setjmp(context.unwind)) {
        context_release(&context);
        return NULL;
    }
    Files files = {.context = &context};
    files_add(&files, "main.hlsl", source, strlen(source));
    TokenList tokens = preprocess(&files, &options, "main.hlsl");
    CHECK_EQUAL(ARRAY_LAST(tokens).kind, TOKEN_END);
    Text list = {.arena = &texts.arena};
    for (uint32_t i = 0; i + 1 < tokens.count; i++) {
        CHECK(tokens.items[i].kind != TOKEN_END && tokens.items[i].kind < TOKEN_KIND_COUNT);
        text_format(&list, "%s%s ", token_spelling(&tokens.items[i]),
                    tokens.items[i].flags & TOKEN_PACKS_ROW_MAJOR ? "@row" : "");
        if (shows_places)
            text_format(&list, "%u%c ", tokens.items[i].location,
                        tokens.items[i].flags & TOKEN_FOLLOWS_SPACE ? '_' : '|');
    }
    if (printed)
        print_preprocessed(&context, &options, &tokens, printed);
    bool has_failed = context.error_count;
    context_release(&context);
    return has_failed ? NULL : text_string(&list);
}

static const char *random_source(const char *const *pieces, uint32_t piece_count) {
    Text source = {.arena = &texts.arena};
    text_append(&source, "#define I(x) x\n#define E\n#define C(a, b) a##b\n#define S(...) #__VA_ARGS__\n"
                         "#define R R I\n#define M -\n");
    for (int i = 0; i < 24; i++)
        text_append(&source, pieces[random_below(&seed, piece_count)]);
    return text_string(&source);
}

/* clang-format off */
static const char *const pieces[] = {
    "a", " b", "1", "1e", ".", "+", "-", "<", ">", "=", "&", " / ", ":", "\n", "\n\n", " ", "\"s\\\"\"", "'c'",
    "/* c\n */", "// d\n", " I(a)", " I(+)", " I(.)", " I(/)", " I(*)", " I(1)", " I(\n<)", " I()", " E ", " M", " R",
    " C(a,1)", " C(<,=)", " C(,)", " S(a + \"b\")", " _Pragma(\"pack_matrix(row_major)\")",
    "\n#pragma pack_matrix(column_major)\n", "\n#if 0\nx ' /*\n#elif 1\ny\n#endif\n", "\n#line 7 \"q\\\\\\\"\"\n",
    /* From here on they may be wrong. */
    "(", ")", ",", "#", "##", " I(", " C(", " S(", "\\", "\"", "/*", "\n#if ", "\n#ifndef a", "\n#else", "\n#elif ",
    "\n#endif", "\n#define ", "\n#define a(", "\n#undef I", " defined", "...", " _Pragma(", " __has_feature(",
    "\n#line ", "\n#include \"main.hlsl\"\n", "\n#pragma once\n", "\n#pragma pop_macro(\"I\")", "?", "\xFF"};
/* clang-format on */

static uint32_t valid_piece_count(void) {
    uint32_t count = 0;
    while (strcmp(pieces[count], "(") != 0)
        count++;
    return count;
}

static void printed_source_gives_the_same_tokens(void) {
    Text printed = {.arena = &texts.arena};
    const char *tokens = tokens_of(random_source(pieces, valid_piece_count()), &printed);
    CHECK(tokens);
    CHECK_STRING(tokens_of(text_string(&printed), NULL), tokens);
}

static void splices_and_line_endings_change_nothing(void) {
    static const char *const endings[] = {"\n", "\r\n", "\r"}, *const splices[] = {"\\", "\\ ", "\\\t "};
    const char *source = random_source(pieces, valid_piece_count()), *ending = PICK(endings);
    Text changed = {.arena = &texts.arena};
    for (const char *cursor = source; *cursor; cursor++) {
        if (random_below(&seed, 4) == 0)
            text_format(&changed, "%s%s", PICK(splices), ending);
        text_append_bytes(&changed, *cursor == '\n' ? ending : cursor, *cursor == '\n' ? strlen(ending) : 1);
    }
    CHECK_STRING(tokens_of(text_string(&changed), NULL), tokens_of(source, NULL));
}

/* Lines of every length and ending, so that each kind of end falls at each place in a block that is searched. */
static void comments_hide_only_their_own_lines(void) {
    static const char *const endings[] = {"\n", "\n", "\r\n", "\r"}, *const starts[] = {"//", "///", " //", "//\\ x"};
    Text source = {.arena = &texts.arena}, wanted = {.arena = &texts.arena};
    bool is_inactive = random_below(&seed, 4) == 0;
    text_append(&source, is_inactive ? "#if 0\n" : "#if 1\n");
    for (int line = 0; line < 12; line++) {
        uint32_t choice = random_below(&seed, 8);
        int length = (int)random_below(&seed, 20);
        if (choice == 0) {
            text_format(&source, "/ a%d%s", line, PICK(endings));
            text_format(&wanted, "/ a%d ", line);
        } else {
            text_format(&source, "%s%.*s%s", PICK(starts), length, "'#endif /* \" // word", choice == 1 ? "\\" : "");
            text_format(&source, "%s%s", PICK(endings), choice == 1 ? "#endif\n" : "");
        }
    }
    text_append(&source, "#endif\nlast");
    const char *all = format_string(&texts.arena, "%slast ", is_inactive ? "" : text_string(&wanted));
    CHECK_STRING(tokens_of(text_string(&source), NULL), all);
}

static void random_calls(Text *text, int depth) {
    static const char *const leaves[] = {"a", " b", "1", "\n+", " N", "T", " LOOP", " E", "F;", " (,)", " LONG"};
    static const char *const calls[] = {" F(@)",    "F (@)",   " SWAP(@,@)", " DROP(@)",
                                        "TWICE(@)", " VIA(@)", " Q(@)",      "(@)"};
    for (uint32_t count = random_below(&seed, 4); count; count--) {
        const char *piece = depth < 3 && random_below(&seed, 2) ? PICK(calls) : PICK(leaves);
        for (text_append(text, *piece > '0' ? "-" : ""); *piece; piece++) {
            if (*piece == '@')
                random_calls(text, depth + 1);
            else
                text_append_character(text, *piece);
        }
    }
}

/* In the argument of a variadic macro, nothing takes the quick way. */
static void both_ways_of_expanding_agree(void) {
    static const char macros[] = "#define ALL(...) __VA_ARGS__\n#define N 7\n#define T N *N\n#define LOOP x LOOP\n"
                                 "#define E\n#define F(x) T(x)\n#define SWAP(x, y) y- x\n#define DROP(x) 0\n"
                                 "#define TWICE(x) x x\n#define VIA(x) F(x)\n#define Q(x) #x\n#define LONG T T T T T\n"
                                 "#pragma pack_matrix(row_major)\n";
    static const char form[] = "%s%s start %s end%s and text to keep the end of the file away";
    Text calls = {.arena = &texts.arena};
    random_calls(&calls, 0);
    shows_places = true;
    const char *quick = tokens_of(format_string(&texts.arena, form, macros, "    ", text_string(&calls), " "), NULL);
    const char *slow = tokens_of(format_string(&texts.arena, form, macros, "ALL(", text_string(&calls), ")"), NULL);
    shows_places = false;
    CHECK(quick && slow);
    CHECK_STRING(quick, slow);
}

static void broken_source_gives_well_formed_tokens(void) {
    tokens_of(random_source(pieces, COUNT_OF(pieces)), &(Text){.arena = &texts.arena});
}

/* Writes a sum of products without parentheses, and gives its value. */
static int64_t random_sum(Text *text) {
    int64_t sum = 0;
    for (int term = 0; term < 3; term++) {
        bool is_subtracted = term && random_below(&seed, 2);
        int64_t product = (int64_t)random_below(&seed, 2000) - 1000;
        text_format(text, "%s%" PRId64, !term ? "" : is_subtracted ? " - " : " + ", product);
        for (int factor = 0; factor < 3; factor++) {
            uint32_t operation = random_below(&seed, 3), value = random_below(&seed, 999) + 1;
            text_format(text, random_below(&seed, 2) ? " %c %u" : " %c 0x%x", "*/%"[operation], value);
            product = operation == 0 ? product * value : operation == 1 ? product / value : product % value;
        }
        sum += is_subtracted ? -product : product;
    }
    return sum;
}

static void conditions_compute_as_c_does(void) {
    Text source = {.arena = &texts.arena};
    text_append(&source, "#if ");
    int64_t value = random_sum(&source), error = random_below(&seed, 2);
    text_format(&source, " == %" PRId64 "\nequal\n#else\nother\n#endif", value + error);
    CHECK_STRING(tokens_of(text_string(&source), NULL), error ? "other " : "equal ");
}

int main(void) {
    context_initialize(&texts);
    if (setjmp(texts.unwind))
        return EXIT_FAILURE;
    for (int round = 0; round < 1000; round++) {
        printed_source_gives_the_same_tokens();
        splices_and_line_endings_change_nothing();
        comments_hide_only_their_own_lines();
        both_ways_of_expanding_agree();
        broken_source_gives_well_formed_tokens();
        conditions_compute_as_c_does();
        arena_rewind(&texts.arena, (ArenaMark){0});
    }
    context_release(&texts);
    return 0;
}

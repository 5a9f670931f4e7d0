/* Mutations that mostly keep a shader parsable. Nearly every change to single bytes stops at the parser, and the
 * targets would never be reached. These know words and brackets, and no grammar, so they serve every language. */
#include "input.h"

#include "../tests/unit/check.h"

#include <ctype.h>

/* NOLINTBEGIN(readability-identifier-naming): libFuzzer names them. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *result, size_t most, unsigned seed);
/* NOLINTEND(readability-identifier-naming) */

enum { MOST_TOKENS = 8192, LONGEST_PIECE = 2048, ATTEMPTS = 64 };

/* Lists of choices, each of which ends in '|'. */
static const char targets[] = " -target spirv| -target dxil| -target hlsl| -target glsl| -target wgsl| -target cuda|"
                              " -target c|";
static const char flags[] =
    " -O0| -Zi| -Zpr| -Gis| -enable-16bit-types| -HV 2018| -HV 202x| -HV 2016 -Gec| -std 2026| -zero-initialize|"
    " -T lib_6_10| -T cs_6_10| -T ps_6_6| -T vs_6_0| -fskip-unused-functions| -fno-bounds-checks| -pack-optimized|"
    " -fspv-target-env=vulkan1.3| -fvk-use-dx-layout| -fvk-use-gl-layout| -fvk-use-scalar-layout| -fspv-reflect|"
    " -fspv-flatten-resource-arrays| -fspv-preserve-bindings| -fspv-debug=vulkan-with-source| -use-vulkan-layout|"
    " -fspv-use-vulkan-memory-model| -target glsl -glsl-profile es300| -target glsl -glsl-profile gl430|"
    " -reflection-json r -reflection-header h| -target dxil -Fc c -Fre e| -ast-dump| -dump-ir=optimized| -MD|";
static const char numbers[] = "0|1|2|3|4|5|-1|31|32|33|64|255|1024|65536|2147483647|2147483648|4294967295|0.5|1e38|"
                              "1e-46|9223372036854775807|18446744073709551615|true|";
static const char suffixes[] = ".x|.xx|.zyx|[0]|[1]|[2][1]|[]|()|++|._11|<int>| * 2| / 0| << 33| ? 1 : 2|";
/* A part of a token is replaced by another from the same list. */
static const char *const families[] = {
    "float16_t|float|uint64_t|int64_t|uint16_t|uint8_t|uint|int|bool|half|double|min16float|void|",
    "f32|f16|i32|u32|bool|",
    "2x2|2x3|3x2|4x4|1x3|3x1|1x1|",
    "1|2|3|4|",
    "inout|in|out|static|const|groupshared|uniform|precise|no_diff|row_major|",
    "let|var|const|override|",
    "function|private|workgroup|storage|uniform|",
    "break|continue|return|discard|",
    "RWStructuredBuffer|StructuredBuffer|ConstantBuffer|ParameterBlock|RWBuffer|RWTexture2D|Texture2DArray|Texture2D|",
    "struct|interface|extension|enum|class|namespace|cbuffer|",
    "fwd_diff|bwd_diff|",
    "+|-|*|/|%|&|^|<|>|==|&&|<<|=|,|",
};

typedef struct Span {
    const char *start;
    size_t size;
} Span;

/* Each token is a word or one other byte. An empty one ends the list. */
typedef struct Tokens {
    Span items[MOST_TOKENS + 1];
    uint32_t count;
} Tokens;

typedef struct Mutation {
    char *text;
    size_t size, most;
    uint64_t random;
    Tokens tokens;
    char piece[LONGEST_PIECE]; /* What is to be put in. */
    size_t piece_size;
} Mutation;

typedef enum Extent { ONE_TOKEN, OPERAND, LIST_ITEM, STATEMENT } Extent;

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

static bool is_one_of(Span token, const char *bytes) {
    return token.size && *token.start && strchr(bytes, *token.start);
}

static bool is_word(Span token) {
    return token.size && is_word_byte(*token.start);
}

static bool are_equal(Span left, Span right) {
    return left.size == right.size && memcmp(left.start, right.start, left.size) == 0;
}

static void split(Tokens *tokens, const char *text, size_t size) {
    const char *cursor = text + input_flags_size(text, size), *end = text + size;
    for (tokens->count = 0; cursor < end && tokens->count < MOST_TOKENS;) {
        const char *start = cursor++;
        while (is_word_byte(*start) && cursor < end && is_word_byte(*cursor))
            cursor++;
        if (!isspace((unsigned char)*start))
            tokens->items[tokens->count++] = (Span){start, (size_t)(cursor - start)};
    }
    tokens->items[tokens->count] = (Span){cursor, 0};
}

/* The index of the token after the phrase. */
static uint32_t phrase_end(const Tokens *tokens, uint32_t index, Extent extent) {
    for (int depth = 0; index < tokens->count;) {
        Span token = tokens->items[index++], next = tokens->items[index];
        depth += is_one_of(token, "([{") - is_one_of(token, ")]}");
        bool ends = extent == OPERAND     ? !is_one_of(token, ".") && !is_one_of(next, ".([")
                    : extent == LIST_ITEM ? is_one_of(next, ",;)]}")
                                          : is_one_of(token, ";}") && !is_one_of(next, ";");
        if (extent == ONE_TOKEN || depth < 0 || (!depth && ends))
            break;
    }
    return index;
}

static Span between(const Tokens *tokens, uint32_t first, uint32_t end) {
    return (Span){tokens->items[first].start, (size_t)(tokens->items[end].start - tokens->items[first].start)};
}

static Span first_choice(const char *list) {
    return (Span){list, strcspn(list, "|")};
}

static Span choose(Mutation *mutation, const char *list) {
    Span chosen = first_choice(list);
    for (uint32_t count = 1; *list; list += first_choice(list).size + 1)
        if (!random_below(&mutation->random, count++))
            chosen = first_choice(list);
    return chosen;
}

static void add_to_piece(Mutation *mutation, Span span) {
    if (mutation->piece_size + span.size > LONGEST_PIECE)
        return;
    memcpy(mutation->piece + mutation->piece_size, span.start, span.size);
    mutation->piece_size += span.size;
}

static bool replace_with_piece(Mutation *mutation, Span old) {
    size_t offset = (size_t)(old.start - mutation->text), size = mutation->size - old.size + mutation->piece_size;
    if (size > mutation->most || are_equal(old, (Span){mutation->piece, mutation->piece_size}))
        return false;
    memmove(mutation->text + offset + mutation->piece_size, old.start + old.size, mutation->size - offset - old.size);
    memcpy(mutation->text + offset, mutation->piece, mutation->piece_size);
    mutation->size = size;
    return true;
}

static bool replace(Mutation *mutation, Span old, Span new) {
    add_to_piece(mutation, new);
    return replace_with_piece(mutation, old);
}

static bool is_used_as_variable(const Tokens *tokens, uint32_t index) {
    Span token = tokens->items[index], next = tokens->items[index + 1];
    return index && is_word(token) && !isdigit((unsigned char)*token.start) && !is_word(next) &&
           !is_one_of(next, "(<{:") && !is_one_of(tokens->items[index - 1], ".<@") &&
           !is_word(tokens->items[index - 1]);
}

/* A variable of another shader would only be undeclared, so one from just before the site stands in for it. */
static Span variable_near(Mutation *mutation, uint32_t site, Span otherwise) {
    for (int i = 0; i < ATTEMPTS; i++) {
        uint32_t index = site - random_below(&mutation->random, site < ATTEMPTS ? site + 1 : ATTEMPTS);
        if (is_used_as_variable(&mutation->tokens, index))
            return mutation->tokens.items[index];
    }
    return otherwise;
}

/* Puts a phrase of the donor in place of the one at the site, or before it. Both follow the same token, which makes it
 * likely that they are of the same kind. */
static bool graft(Mutation *mutation, uint32_t site, const Tokens *donor) {
    const Tokens *tokens = &mutation->tokens;
    Extent extent = is_one_of(tokens->items[site - 1], ";{}") ? STATEMENT : random_below(&mutation->random, STATEMENT);
    uint32_t first = random_below(&mutation->random, donor->count) + 1;
    while (first < donor->count && (!are_equal(donor->items[first - 1], tokens->items[site - 1]) ||
                                    is_word(donor->items[first]) != is_word(tokens->items[site])))
        first++;
    if (first == donor->count || is_one_of(donor->items[first], ")]}") || is_one_of(tokens->items[site], ")]}"))
        return false;
    for (uint32_t i = first, end = phrase_end(donor, first, extent); i < end; i++)
        add_to_piece(mutation, donor != tokens && is_used_as_variable(donor, i)
                                   ? variable_near(mutation, site, donor->items[i])
                                   : between(donor, i, i + 1));
    bool inserts = extent == STATEMENT && random_below(&mutation->random, 4);
    return replace_with_piece(mutation, between(tokens, site, inserts ? site : phrase_end(tokens, site, extent)));
}

static bool replace_by_relative(Mutation *mutation, Span token) {
    const char *family = families[random_below(&mutation->random, sizeof families / sizeof *families)];
    for (const char *list = family; *list; list += first_choice(list).size + 1) {
        Span member = first_choice(list);
        if (member.size > token.size)
            continue;
        Span head = {token.start, member.size}, tail = {token.start + token.size - member.size, member.size};
        bool has_head =
            are_equal(head, member) && (member.size == token.size || isdigit((unsigned char)head.start[head.size]));
        if (has_head || (isdigit((unsigned char)*member.start) && are_equal(tail, member)))
            return replace(mutation, has_head ? head : tail, choose(mutation, family));
    }
    return false;
}

static bool add_flag(Mutation *mutation, const char *list) {
    size_t size = input_flags_size(mutation->text, mutation->size);
    return size && size < 200 && replace(mutation, (Span){mutation->text + size - 1, 0}, choose(mutation, list));
}

static bool mutate_at(Mutation *mutation, uint32_t site, uint32_t kind) {
    const Tokens *tokens = &mutation->tokens;
    Span token = tokens->items[site], nothing = {"", 0};
    bool is_variable = is_used_as_variable(tokens, site);
    switch (kind) {
    case 0: return add_flag(mutation, flags);
    case 1:
    case 2: return add_flag(mutation, targets);
    case 3: return is_variable && replace(mutation, token, variable_near(mutation, site, token));
    case 4: return is_variable && replace(mutation, (Span){token.start + token.size, 0}, choose(mutation, suffixes));
    case 5: return is_one_of(token, "0123456789") && replace(mutation, token, choose(mutation, numbers));
    case 6: return is_word(token) && replace(mutation, token, tokens->items[random_below(&mutation->random, site)]);
    case 7:
        return is_one_of(tokens->items[site - 1], ";{}") && !is_one_of(token, "}") &&
               replace(mutation, between(tokens, site, phrase_end(tokens, site, STATEMENT)), nothing);
    case 8:
    case 9:
    case 10: return replace_by_relative(mutation, token);
    default: return graft(mutation, site, tokens);
    }
}

/* Without a donor, any of the mutations that need none. */
static size_t mutate(uint8_t *data, size_t size, size_t most, unsigned seed, const Tokens *donor) {
    enum { KINDS = 14 };
    static Mutation mutation;
    mutation.text = (char *)data, mutation.size = size, mutation.most = most, mutation.random = seed;
    split(&mutation.tokens, mutation.text, size);
    uint32_t kind = random_below(&mutation.random, KINDS + 2);
    for (int i = 0; i < ATTEMPTS && kind < KINDS && mutation.tokens.count > 1; i++) {
        uint32_t site = random_below(&mutation.random, mutation.tokens.count - 1) + 1;
        mutation.piece_size = 0;
        if (donor ? graft(&mutation, site, donor) : mutate_at(&mutation, site, kind))
            return mutation.size;
    }
    return LLVMFuzzerMutate(data, size, most);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    return mutate(data, size, most, seed, NULL);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *result, size_t most, unsigned seed) {
    static Tokens donor;
    split(&donor, (const char *)other, other_size);
    size = size < most ? size : most;
    memcpy(result, data, size);
    return mutate(result, size, most, seed, donor.count && seed % 2 ? &donor : NULL);
}

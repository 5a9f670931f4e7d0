#include "driver/batch/sharing.h"

#include "driver/api.h"
#include "front/hlsl/pp/preprocess.h"

/* The sources before the main file hold the defines, so places count from its start. */
static Location add_sources(Digest *key, const Sources *sources, const char *main_path) {
    Location origin = NO_LOCATION;
    ARRAY_EACH (i, sources->files) {
        const SourceFile *source = sources->files.items[i];
        if (!origin && strcmp(source->path, main_path) != 0)
            continue;
        origin = origin ? origin : source->start;
        digest_add_string(key, source->path);
        digest_add_word(key, (uint64_t)source->length << 32 | source->overrides.count);
        ARRAY_EACH (j, source->overrides) {
            const LineOverride *override = &source->overrides.items[j];
            digest_add_word(key, (uint64_t)(override->start - origin) << 32 | override->line);
            digest_add_string(key, override->path);
        }
        ARRAY_EACH (j, source->warning_overrides) {
            const WarningOverride *override = &source->warning_overrides.items[j];
            digest_add_word(key, override->start - origin);
            digest_add_bytes(key, override->levels, override->levels ? sizeof *override->levels : 0);
        }
    }
    return origin;
}

/* Its text is padded with zeros, so whole words can be read. */
static inline void add_name(Digest *key, const Name *name) {
    uint64_t word;
    digest_add_word(key, name->length);
    for (uint32_t at = 0; at < name->length; at += sizeof word) {
        memcpy(&word, name->text + at, sizeof word);
        digest_add_word(key, word);
    }
}

/* Places count too, so that equal keys mean equal diagnostics and equal #line marks. */
static Digest add_tokens(Digest key, const TokenList *tokens, Location origin) {
    ARRAY_EACH (i, *tokens) {
        const Token *token = &tokens->items[i];
        digest_add_word(&key, (uint64_t)(token->location - origin) << 32 | (uint64_t)token->flags << 16 | token->kind);
        if (token->name && token->kind <= TOKEN_OTHER)
            add_name(&key, token->name);
    }
    return key;
}

/* A root signature may come from a macro, and debug information may record the defines. */
bool sees_only_tokens(const Request *request) {
    return request->options.language == LANGUAGE_HLSL && !request->options.dxil.root_signature_macro &&
           !request->options.dxil.has_debug_information && !request->options.vulkan.debug_level;
}

Digest key_of_tokens(Digest settings, const Request *request, const TokenList *tokens) {
    Location origin = add_sources(&settings, &request->context->sources, request->input_path);
    digest_add_string(&settings, print_messages(request->context, false));
    return add_tokens(settings, tokens, origin);
}

enum { MOST_SETS_IN_A_FAMILY = 32 };

/* Variants that differ only in the values of their defines. Each run of the preprocessor reads some set of those. */
typedef struct Family {
    Digest key;
    Array(uint64_t) sets;
} Family;

/* A value that could be a mistake even unread, such as `##`, counts as part of the name. */
static size_t name_length(const char *define, uint32_t index) {
    const char *equals = strchr(define, '=');
    if (!equals || index >= MOST_NOTED_DEFINES || strstr(equals, "__VA"))
        return strlen(define);
    for (const char *cursor = equals + 1; *cursor; cursor++)
        if (!is_digit(*cursor) && !(to_lower(*cursor) >= 'a' && to_lower(*cursor) <= 'z') && !strchr("_.-", *cursor))
            return strlen(define);
    return (size_t)(equals - define) + 1;
}

static Digest family_key(Digest settings, StringList defines) {
    ARRAY_EACH (i, defines)
        digest_add_bytes(&settings, defines.items[i], name_length(defines.items[i], i));
    return settings;
}

static Digest precedent_key(Digest family, StringList defines, uint64_t read_defines) {
    digest_add_word(&family, read_defines);
    for (uint32_t i = 0; i < defines.count && i < MOST_NOTED_DEFINES; i++)
        if (read_defines >> i & 1)
            digest_add_string(&family, defines.items[i]);
    return family;
}

Record *find_precedent(const Ledger *ledger, Digest settings, StringList defines) {
    const Family *family = find_by_key(&ledger->families, family_key(settings, defines));
    Record *precedent = NULL;
    for (uint32_t i = 0; family && !precedent && i < family->sets.count; i++)
        precedent = find_by_key(&ledger->records, precedent_key(family->key, defines, family->sets.items[i]));
    return precedent;
}

static bool has_set(const Family *family, uint64_t read_defines) {
    ARRAY_EACH (i, family->sets)
        if (family->sets.items[i] == read_defines)
            return true;
    return false;
}

Record as_precedent(const Ledger *ledger, Digest settings, StringList defines, Record record) {
    Digest key = family_key(settings, defines);
    const Family *family = find_by_key(&ledger->families, key);
    if (!family || family->sets.count < MOST_SETS_IN_A_FAMILY || has_set(family, record.read_defines)) {
        record.family = key;
        record.key = precedent_key(key, defines, record.read_defines);
    }
    return record;
}

Record *add_record(Ledger *ledger, Record record) {
    if (!digests_are_equal(record.family, (Digest){0})) {
        Family *family = find_by_key(&ledger->families, record.family);
        family = family ? family : add_with_key(&ledger->arena, &ledger->families, record.family, sizeof *family);
        if (!has_set(family, record.read_defines))
            ARRAY_PUSH(&ledger->arena, family->sets, record.read_defines);
    }
    Record *kept = find_by_key(&ledger->records, record.key);
    if (!kept)
        *(kept = add_with_key(&ledger->arena, &ledger->records, record.key, sizeof record)) = record;
    return kept;
}

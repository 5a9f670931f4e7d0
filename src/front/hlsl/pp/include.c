/* Finding, entering and leaving files. */
#include "front/hlsl/pp/state.h"

typedef struct Search {
    const char *name;
    Location location;
    bool is_angled;
    bool ignores_case;
    const char *path; /* Of the file that was found. */
} Search;

static const File *search_folder(Preprocessor *pp, Search *search, const char *folder, size_t length) {
    enum { COST_OF_A_TRY = 64 }; /* Even the shortest path takes memory. */
    search->path = path_join(pp->arena, folder, length, search->name);
    pp->searched_bytes += strlen(search->path) + COST_OF_A_TRY;
    if (pp->searched_bytes > LIMIT_SEARCHED_PATHS)
        report_fatal(pp->context, search->location, "includes try more than the limit of %d bytes of paths",
                     LIMIT_SEARCHED_PATHS);
    if (search->ignores_case)
        search->path = files_match_case(pp->files, search->path);
    return search->path ? files_read(pp->files, search->path, search->location) : NULL;
}

static const File *search_includers(Preprocessor *pp, Search *search) {
    const File *file = NULL;
    for (uint32_t i = pp->inclusions.count; !file && i-- > 0;) {
        const char *includer = pp->inclusions.items[i].source->path;
        file = search_folder(pp, search, includer, path_folder_length(includer));
    }
    return file;
}

/* For "name" the folders of the open files come before those of -I, and for <name> after them. */
static const File *search_everywhere(Preprocessor *pp, Search *search) {
    const StringList *folders = &pp->options->include_folders;
    const File *file = search->is_angled ? NULL : search_includers(pp, search);
    for (uint32_t i = 0; !file && i < folders->count; i++)
        file = search_folder(pp, search, folders->items[i], strlen(folders->items[i]));
    return !file && search->is_angled ? search_includers(pp, search) : file;
}

static const File *search_built_in_headers(Preprocessor *pp, Search *search) {
    const char *name = path_join(pp->arena, "", 0, search->name);
    const EmbeddedFile *header = embedded_file("front/hlsl/headers/", name);
    if (!header)
        return NULL;
    search->path = path_join(pp->arena, BUILT_IN_FOLDER, strlen(BUILT_IN_FOLDER), name);
    return files_add_embedded(pp->files, search->path, header);
}

/* Shaders that were written on Windows spell names in any case. An exact name wins, in whichever folder it is. */
static const File *find_file(Preprocessor *pp, Search *search) {
    const File *file = search_everywhere(pp, search);
    if (!file && search->is_angled)
        file = search_built_in_headers(pp, search);
    search->ignores_case = true;
    return file ? file : search_everywhere(pp, search);
}

static const char *read_angled_name(Preprocessor *pp, bool is_from_macro) {
    Text name = {.arena = pp->arena};
    while (true) {
        Token token = is_from_macro ? pp_next_expanded(pp) : pp_next_raw(pp);
        if (token.kind == TOKEN_GREATER || token.kind == TOKEN_END)
            return token.kind == TOKEN_GREATER ? text_string(&name) : NULL;
        if (name.length && token.flags & TOKEN_FOLLOWS_SPACE)
            text_append_character(&name, ' ');
        append_within_limit(pp->context, &name, token_spelling(&token), token.location);
    }
}

/* Backslashes in the name are no escapes. */
static bool read_file_name(Preprocessor *pp, Search *search) {
    Token token = pp_next_expanded(pp);
    *search = (Search){.location = token.location, .is_angled = token.kind == TOKEN_LESS};
    if (token.kind == TOKEN_STRING)
        search->name = arena_copy_string(pp->arena, token.name->text + 1, token.name->length - 2);
    else if (search->is_angled)
        search->name = read_angled_name(pp, pp->pending.count > 0);
    if (!search->name || !*search->name)
        report_error(pp->context, token.location, "expected \"FILE\" or <FILE>");
    return search->name && *search->name;
}

static Header *header_of(Preprocessor *pp, const File *file) {
    Header *header = map_get(&pp->headers, (uintptr_t)file);
    if (!header)
        map_put(pp->arena, &pp->headers, (uintptr_t)file, header = NEW(pp->arena, Header));
    return header;
}

/* Each inclusion has locations of its own, though it shares the text. */
static void enter_file(Preprocessor *pp, const File *file, const char *path) {
    Inclusion inclusion = {.includer = pp->scanner,
                           .source = sources_add(&pp->context->sources, path, file->text, file->length),
                           .header = header_of(pp, file),
                           .outer_condition_count = pp->conditions.count};
    context_expect_source(pp->context, file->length);
    pp->scanner = scanner_for(pp->context, inclusion.source);
    pp->scanner.is_slang = pp->options->language == LANGUAGE_SLANG;
    scanner_skip_space(&pp->scanner);
    inclusion.first_token = scanner_location(&pp->scanner);
    ARRAY_PUSH(pp->arena, pp->inclusions, inclusion);
    pp_record_warning_levels(pp);
}

void pp_enter_main_file(Preprocessor *pp, const char *path) {
    const File *file = files_read(pp->files, path, NO_LOCATION);
    if (!file)
        report_fatal(pp->context, NO_LOCATION, "cannot find the file '%s'", path);
    enter_file(pp, file, path);
}

void pp_include(Preprocessor *pp, Location location) {
    Search search;
    if (!read_file_name(pp, &search))
        return;
    pp_expect_end(pp, "#include");
    const File *file = find_file(pp, &search);
    if (!file)
        report_fatal(pp->context, search.location, "file '%s' not found", search.name);
    const Header *header = header_of(pp, file);
    if (header->is_included_once || (header->guard && header->guard->macro))
        return;
    if (pp->inclusions.count == LIMIT_INCLUDE_DEPTH)
        report_fatal(pp->context, location, "includes nest deeper than the limit of %d", LIMIT_INCLUDE_DEPTH);
    if (pp->context->sources.files.count > LIMIT_INCLUSIONS)
        report_fatal(pp->context, location, "files are included more than the limit of %d times", LIMIT_INCLUSIONS);
    pp->scanner.is_in_directive = false;
    enter_file(pp, file, search.path);
}

bool pp_has_include(Preprocessor *pp) {
    Search search;
    return read_file_name(pp, &search) && pp_expect(pp, pp_next_raw(pp), TOKEN_RIGHT_PARENTHESIS) &&
           find_file(pp, &search);
}

void pp_leave_file(Preprocessor *pp) {
    Inclusion inclusion = ARRAY_POP(pp->inclusions);
    while (pp->conditions.count > inclusion.outer_condition_count)
        report_error(pp->context, ARRAY_POP(pp->conditions).location, "#if without #endif");
    pp->scanner = inclusion.includer;
    if (pp->inclusions.count)
        pp_record_warning_levels(pp);
}

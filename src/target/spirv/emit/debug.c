/* Debug information in SPIR-V's own instructions: the files, their text, and the line of each instruction. */
#include "target/spirv/emit/emitter.h"

enum { LINE_LENGTH = 4, LONGEST_PIECE = 0xFFF0 * 4 /* Bytes of text in one instruction. */ };

static uint32_t language_version(const Emitter *emitter) {
    uint32_t model = emitter->options->shader_model;
    return model / 100 * 100 + model % 100 * 10;
}

Id *debug_file_slot(Emitter *emitter, const char *path) {
    uint64_t key = (uintptr_t)name_from(&emitter->context->names, path);
    Id *id = map_get(&emitter->debug.files, key);
    if (!id)
        map_put(emitter->arena, &emitter->debug.files, key, id = NEW(emitter->arena, Id));
    return id;
}

static Id file_id(Emitter *emitter, const char *path) {
    Id *id = debug_file_slot(emitter, path);
    if (!*id) {
        *id = new_id(emitter);
        put_with_text(emitter, SECTION_STRINGS, SpvOpString, id, 1, path);
    }
    return *id;
}

const char *take_piece(Emitter *emitter, const char **text) {
    const char *start = *text;
    size_t length = 0;
    while (length < LONGEST_PIECE && start[length])
        length++;
    while (length > LONGEST_PIECE - 3 && ((uint8_t)start[length] & 0xC0) == 0x80)
        length--;
    *text += length;
    return arena_copy_string(emitter->arena, start, length);
}

/* Older validators do not know WGSL's number. */
static uint32_t source_language(const Emitter *emitter) {
    return emitter->options->language == LANGUAGE_WGSL ? SpvSourceLanguageUnknown : SpvSourceLanguageHLSL;
}

static void put_file(Emitter *emitter, const SourceFile *file) {
    uint32_t words[] = {source_language(emitter), language_version(emitter), file_id(emitter, file->path)};
    const char *text = file->text;
    if (emitter->options->vulkan.debug_level == DEBUG_FILE) {
        put(emitter, SECTION_STRINGS, SpvOpSource, words, COUNT_OF(words));
        return;
    }
    put_with_text(emitter, SECTION_STRINGS, SpvOpSource, words, COUNT_OF(words), take_piece(emitter, &text));
    while (*text)
        put_with_text(emitter, SECTION_STRINGS, SpvOpSourceContinued, NULL, 0, take_piece(emitter, &text));
}

void put_sources(Emitter *emitter) {
    const Sources *sources = &emitter->context->sources;
    DebugLevel level = emitter->options->vulkan.debug_level;
    if (level == DEBUG_VARIABLES)
        describe_sources(emitter);
    if (level == DEBUG_NONE || level == DEBUG_VARIABLES) {
        PUT(emitter, SECTION_STRINGS, SpvOpSource, source_language(emitter), language_version(emitter));
        return;
    }
    ARRAY_EACH (i, sources->files) {
        const SourceFile *file = sources->files.items[i];
        if (is_real_file(file) && !*debug_file_slot(emitter, file->path))
            put_file(emitter, file);
    }
}

void put_line(Emitter *emitter) {
    Debug *debug = &emitter->debug;
    SpirvWords *body = &emitter->sections[SECTION_BODY];
    bool is_same_block = debug->block == emitter->block;
    if (!emitter->location || (is_same_block && debug->location == emitter->location))
        return;
    /* The last line may have been for something that needed no instruction. */
    if (is_same_block && debug->line_end == body->count)
        body->count -= LINE_LENGTH;
    Position position = sources_position(&emitter->context->sources, emitter->location);
    if (position.path != debug->path)
        debug->file = file_id(emitter, debug->path = position.path);
    PERFORM(emitter, SpvOpLine, debug->file, position.line, position.column);
    debug->block = emitter->block;
    debug->location = emitter->location;
    debug->line_end = body->count;
}

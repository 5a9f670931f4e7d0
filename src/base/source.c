#include "base/source.h"

SourceFile *sources_add(Sources *sources, const char *path, const char *text, uint32_t length) {
    const SourceFile *last = sources->files.count ? ARRAY_LAST(sources->files) : NULL;
    Location start = last ? last->start + last->length + 1 : NO_LOCATION + 1;
    if (length >= UINT32_MAX - start)
        longjmp(*sources->arena->unwind, UNWIND_OUT_OF_MEMORY);
    SourceFile *file = NEW(sources->arena, SourceFile);
    *file = (SourceFile){.path = path, .text = text, .length = length, .start = start};
    ARRAY_PUSH(sources->arena, sources->files, file);
    return file;
}

static SourceFile *file_at(const Sources *sources, Location location) {
    uint32_t low = 0, high = sources->files.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(sources->files.items[middle]->start <= location ? &low : &high) = middle;
    }
    return sources->files.items[low];
}

static void find_line_starts(Arena *arena, SourceFile *file) {
    ARRAY_PUSH(arena, file->line_starts, 0);
    for (uint32_t i = 0; i < file->length; i++)
        if (file->text[i] == '\n' || (file->text[i] == '\r' && file->text[i + 1] != '\n'))
            ARRAY_PUSH(arena, file->line_starts, i + 1);
}

static uint32_t line_index(const SourceFile *file, Location location) {
    uint32_t low = 0, high = file->line_starts.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(file->line_starts.items[middle] <= location - file->start ? &low : &high) = middle;
    }
    return low;
}

Position sources_position(const Sources *sources, Location location) {
    SourceFile *file = file_at(sources, location);
    if (!file->line_starts.count)
        find_line_starts(sources->arena, file);
    uint32_t index = line_index(file, location), line_start = file->line_starts.items[index];
    const char *line_text = file->text + line_start;
    Position position = {file->path, index + 1, location - file->start - line_start + 1, line_text,
                         (uint32_t)strcspn(line_text, "\r\n")};
    for (uint32_t i = file->overrides.count; i-- > 0;) {
        const LineOverride *override = &file->overrides.items[i];
        if (override->start <= location) {
            position.path = override->path;
            position.line = override->line + index - line_index(file, override->start);
            break;
        }
    }
    return position;
}

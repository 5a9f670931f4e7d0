#include "base/source.h"

#include "base/byte_search.h"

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
    const char *end = file->text + file->length;
    for (const char *cursor = file->text; (cursor = find_line_ending(cursor, end)) != end;) {
        cursor += cursor[0] == '\r' && cursor[1] == '\n' ? 2 : 1;
        ARRAY_PUSH(arena, file->line_starts, (uint32_t)(cursor - file->text));
    }
}

static uint32_t line_index(const SourceFile *file, Location location) {
    uint32_t low = 0, high = file->line_starts.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(file->line_starts.items[middle] <= location - file->start ? &low : &high) = middle;
    }
    return low;
}

/* Of sorted items whose first member is a Location, the last that is at or before `location`, or NULL. */
static const void *last_not_after(const void *items, uint32_t count, size_t item_size, Location location) {
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (*(const Location *)((const char *)items + middle * item_size) <= location)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? (const char *)items + (low - 1) * item_size : NULL;
}

#define OVERRIDE_AT(array, location) last_not_after((array).items, (array).count, sizeof *(array).items, location)

uint32_t sources_line_in_file(const Sources *sources, Location location, const SourceFile **file) {
    SourceFile *found = file_at(sources, location);
    if (!found->line_starts.count)
        find_line_starts(sources->arena, found);
    *file = found;
    return line_index(found, location) + 1;
}

Position sources_position(const Sources *sources, Location location) {
    const SourceFile *file;
    uint32_t index = sources_line_in_file(sources, location, &file) - 1, start = file->line_starts.items[index];
    uint32_t end = index + 1 < file->line_starts.count ? file->line_starts.items[index + 1] : file->length;
    while (end > start && (file->text[end - 1] == '\n' || file->text[end - 1] == '\r'))
        end--;
    Position position = {file->path, index + 1, location - file->start - start + 1, file->text + start, end - start};
    const LineOverride *override = OVERRIDE_AT(file->overrides, location);
    if (override) {
        position.path = override->path;
        position.line = override->line + index - line_index(file, override->start);
    }
    return position;
}

const struct WarningLevels *sources_warning_levels(const Sources *sources, Location location) {
    if (location == NO_LOCATION || !sources->files.count)
        return NULL;
    const SourceFile *file = file_at(sources, location);
    const WarningOverride *override = OVERRIDE_AT(file->warning_overrides, location);
    return override ? override->levels : NULL;
}

/* Source files and places in them. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/array.h"

/* Every byte of every file of a compile has its own number. */
typedef uint32_t Location;
enum { NO_LOCATION = 0 };

/* What a #line directive says of the lines from `start` on. */
typedef struct LineOverride {
    Location start;
    uint32_t line;
    const char *path;
} LineOverride;

/* What pragmas say of the warnings from `start` on. */
typedef struct WarningOverride {
    Location start;
    const struct WarningLevels *levels; /* NULL if they say nothing. */
} WarningOverride;

typedef struct SourceRange {
    Location start, end;
} SourceRange;

typedef struct SourceFile {
    const char *path;
    const char *text; /* Followed by a zero byte. Lines end in LF, CR LF or CR. */
    uint32_t length;
    Location start;              /* Of text[0]. The end of the file has a location too. */
    Array(uint32_t) line_starts; /* Found when first asked for. */
    Array(LineOverride) overrides;
    Array(WarningOverride) warning_overrides;
    Array(SourceRange) skipped; /* By #if and its kin. */
} SourceFile;

typedef struct Sources {
    Arena *arena;
    Array(SourceFile *) files;
} Sources;

typedef struct Position {
    const char *path;
    uint32_t line, column; /* From 1. */
    const char *line_text;
    uint32_t line_length;
} Position;

/* Keeps `path` and `text` without copying them. */
SourceFile *sources_add(Sources *sources, const char *path, const char *text, uint32_t length);
Position sources_position(const Sources *sources, Location location);
/* Where it really is, whatever #line says. */
uint32_t sources_line_in_file(const Sources *sources, Location location, const SourceFile **file);
const struct WarningLevels *sources_warning_levels(const Sources *sources, Location location);

/* Rather than text that the preprocessor made. */
static inline bool is_real_file(const SourceFile *file) {
    return strcmp(file->path, "<command line>") != 0 && strcmp(file->path, "<_Pragma>") != 0;
}

#endif

/* What the two files that write RDAT share. */
#ifndef TARGET_DXIL_CONTAINER_RUNTIME_TABLES_H
#define TARGET_DXIL_CONTAINER_RUNTIME_TABLES_H

#include "target/dxil/container/parts.h"

#define RUNTIME_NO_REFERENCE UINT32_MAX

/* In the order in which they are written: the identifier, the number of its type, and the size of a row. */
/* clang-format off */
#define RUNTIME_SECTIONS(X) \
    X(STRINGS, 1, 0) X(RESOURCES, 3, 32) X(FUNCTIONS, 4, 52) X(LISTS, 2, 0) X(BLOBS, 5, 0) X(SUBOBJECTS, 6, 24) \
    X(NODE_NAMES, 7, 8) X(NODE_FACTS, 9, 8) X(PORT_FACTS, 8, 8) X(PORTS, 10, 8) X(NODES, 11, 20) \
    X(ELEMENTS, 13, 16) X(VERTEX, 14, 16) X(PIXEL, 15, 8) X(HULL, 16, 48) X(DOMAIN, 17, 40) X(GEOMETRY, 18, 28) \
    X(COMPUTE, 19, 8) X(MESH, 20, 48) X(AMPLIFICATION, 21, 12)
/* clang-format on */

typedef enum RuntimeSection {
#define X(identifier, type, row_size) SECTION_##identifier,
    RUNTIME_SECTIONS(X)
#undef X
        SECTION_COUNT
} RuntimeSection;

typedef struct RuntimeWriter {
    const DxilSummary *summary;
    Arena *arena;
    Text sections[SECTION_COUNT];
    Set pooled[SECTION_COUNT];
    uint32_t first_rows[DXIL_CLASS_COUNT]; /* In the table of resources. */
    DxilWords list;                        /* The one that is being gathered. */
} RuntimeWriter;

/* These add something unless it is there already, and give the number by which others refer to it. */
uint32_t runtime_string(RuntimeWriter *writer, const char *string);
uint32_t runtime_list(RuntimeWriter *writer, const uint32_t *words, uint32_t count);
/* It has as many words as the section's rows. */
uint32_t runtime_row(RuntimeWriter *writer, RuntimeSection section, const uint32_t *words);

/* Describes an entry point in the table of its stage, if there is one. Gives its row, and adds to the flags. */
uint32_t runtime_describe_shader(RuntimeWriter *writer, const DxilFunction *function, uint32_t *flags);

#endif

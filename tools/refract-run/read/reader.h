/* What the parts of read_pipeline share. Each reads some keys of the file's top level, and may refer to what those
 * declared before it have read. */
#ifndef RUN_READ_READER_H
#define RUN_READ_READER_H

#include "document.h"
#include "pipeline.h"

typedef struct Reader {
    Arena *arena;
    Pipeline *pipeline;
    Node root;
} Reader;

void read_buffers(Reader *reader);
void read_acceleration_structures(Reader *reader);
void read_resources(Reader *reader);
void read_draw(Reader *reader);
void read_shader_tables(Reader *reader);

/* Appends to `array` what `read(reader, item)` makes of each item of a list. */
#define READ_EACH(reader, list, array, read)                                   \
    for (uint32_t each = 0, length = list_length(list); each < length; each++) \
    ARRAY_PUSH((reader)->arena, array, read(reader, list_item(list, each)))

/* The item of `array` that the node names. `what` is for the message when there is none. */
#define READ_REFERENCE(node, array, what) expect_found(FIND_NAMED(array, read_text(node)), node, what)
const void *expect_found(const void *item, Node name, const char *what);

/* The mapping's Name, which no item of `array` may have yet. */
#define READ_NEW_LABEL(mapping, array) \
    read_new_label(field(mapping, "Name"), FIND_NAMED(array, read_text(field(mapping, "Name"))))
Label read_new_label(Node name, const Label *earlier);

const Format *read_format(Node node);
const Buffer *read_buffer_name(const Reader *reader, Node name);

/* Stores a list of numbers, for which `bytes` has room. */
void read_values(Node list, const Format *format, uint8_t *bytes);

/* Fails unless the buffer's extent suits the shape, and its data fills the extent exactly. */
void check_image(const Buffer *buffer, Shape shape);

/* Fails if the key is there, saying that it needs `what`. */
void refuse_key(Node node, const char *what);

#endif

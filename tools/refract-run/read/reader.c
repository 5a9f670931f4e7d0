#include "read/reader.h"

const void *expect_found(const void *item, Node name, const char *what) {
    if (!item)
        refuse_at(name.place, "there is no %s named '%s'", what, name.text);
    return item;
}

Label read_new_label(Node name, const Label *earlier) {
    if (earlier)
        refuse_at(name.place, "the name '%s' is already taken, on line %u", name.text, earlier->place.line);
    return (Label){name.text, name.place};
}

const Format *read_format(Node node) {
    return &formats[READ_CHOICE(node, formats)];
}

const Buffer *read_buffer_name(const Reader *reader, Node name) {
    return READ_REFERENCE(name, reader->pipeline->buffers, "buffer");
}

void read_values(Node list, const Format *format, uint8_t *bytes) {
    for (uint32_t index = 0; index < list_length(list); index++)
        format_store(format, bytes, index, read_bits(list_item(list, index), format));
}

void refuse_key(Node node, const char *what) {
    if (is_present(node))
        refuse_at(node.place, "'%s' needs %s", node.key, what);
}

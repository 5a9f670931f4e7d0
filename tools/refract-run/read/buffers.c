/* The key Buffers. */
#include "read/reader.h"

#include <inttypes.h>

enum { MAX_BUFFER_BYTES = 1 << 30, MAX_ARRAY_SIZE = 1 << 16, MAX_IMAGE_LENGTH = 1 << 16, MAX_LEVELS = 17 };

static Extent read_extent(Node node) {
    if (!is_present(node))
        return (Extent){0};
    expect_keys(node, "Width Height Depth MipLevels");
    return (Extent){
        .width = read_number(field(node, "Width"), 1, MAX_IMAGE_LENGTH),
        .height = read_number_or(field(node, "Height"), 1, MAX_IMAGE_LENGTH, 1),
        .depth = read_number_or(field(node, "Depth"), 1, MAX_IMAGE_LENGTH, 1),
        .levels = read_number_or(field(node, "MipLevels"), 1, MAX_LEVELS, 1),
    };
}

static void fill_buffer(Reader *reader, Node node, Buffer *buffer) {
    Node size = field(node, "FillSize"), value = field(node, "FillValue");
    refuse_key(field(node, "Data"), "a buffer without 'FillSize'");
    buffer->size = read_number(size, 1, MAX_BUFFER_BYTES / buffer->array_size);
    if (buffer->size % buffer->format->size)
        refuse_at(size.place, "'FillSize' counts bytes, and must be a multiple of %u", buffer->format->size);
    size_t total = (size_t)buffer->size * buffer->array_size;
    uint64_t bits = is_present(value) ? read_bits(value, buffer->format) : 0;
    buffer->bytes = arena_allocate(reader->arena, total);
    for (size_t index = 0; index < total / buffer->format->size; index++)
        format_store(buffer->format, buffer->bytes, index, bits);
}

static void read_data(Reader *reader, Node node, Buffer *buffer) {
    Node data = required(field(node, "Data"));
    refuse_key(field(node, "FillValue"), "'FillSize'");
    bool is_array = buffer->array_size > 1;
    if (is_array && list_length(data) != buffer->array_size)
        refuse_at(data.place, "expected %u lists of values, as 'ArraySize' says", buffer->array_size);
    uint32_t length = list_length(is_array ? list_item(data, 0) : data);
    if (length == 0)
        refuse_at(data.place, "'Data' is empty");
    buffer->size = length * buffer->format->size;
    buffer->bytes = arena_allocate(reader->arena, (size_t)buffer->size * buffer->array_size);
    for (uint32_t index = 0; index < buffer->array_size; index++) {
        Node part = is_array ? list_item(data, index) : data;
        if (list_length(part) != length)
            refuse_at(part.place, "expected %u values, as in the first list", length);
        read_values(part, buffer->format, buffer->bytes + (size_t)index * buffer->size);
    }
}

static void read_pointees(Reader *reader, Node list, Buffer *buffer) {
    for (uint32_t index = 0; index < list_length(list); index++) {
        const Buffer *pointee = read_buffer_name(reader, list_item(list, index));
        ARRAY_PUSH(reader->arena, buffer->pointees, (uint32_t)(pointee - reader->pipeline->buffers.items));
    }
    if (buffer->pointees.count > buffer->size / sizeof(uint64_t))
        refuse_at(list.place, "'%s' has no room for %u addresses", buffer->label.name, buffer->pointees.count);
}

static Buffer read_buffer(Reader *reader, Node node) {
    expect_keys(node, "Name Format Channels Stride ArraySize Data FillSize FillValue OutputProps AddressesOf");
    Buffer buffer = {
        .label = READ_NEW_LABEL(node, reader->pipeline->buffers),
        .format = read_format(field(node, "Format")),
        .channels = read_number_or(field(node, "Channels"), 1, 4, 1),
        .stride = read_number_or(field(node, "Stride"), 0, MAX_BUFFER_BYTES, 0),
        .array_size = read_number_or(field(node, "ArraySize"), 1, MAX_ARRAY_SIZE, 1),
        .extent = read_extent(field(node, "OutputProps")),
    };
    if (is_present(field(node, "FillSize")))
        fill_buffer(reader, node, &buffer);
    else
        read_data(reader, node, &buffer);
    read_pointees(reader, field(node, "AddressesOf"), &buffer);
    return buffer;
}

void read_buffers(Reader *reader) {
    READ_EACH(reader, field(reader->root, "Buffers"), reader->pipeline->buffers, read_buffer);
}

static bool extent_has_shape(Extent extent, Shape shape) {
    switch (shape) {
    case SHAPE_1D: return extent.height == 1 && extent.depth == 1;
    case SHAPE_1D_ARRAY: return extent.height == 1;
    case SHAPE_2D: return extent.depth == 1;
    case SHAPE_CUBE: return extent.width == extent.height && extent.depth == 6;
    case SHAPE_CUBE_ARRAY: return extent.width == extent.height && extent.depth % 6 == 0;
    default: return true;
    }
}

void check_image(const Buffer *buffer, Shape shape) {
    Label label = buffer->label;
    Extent extent = buffer->extent;
    if (!extent.width)
        refuse_at(label.place, "'%s' is used as an image, so it needs 'OutputProps'", label.name);
    if (!extent_has_shape(extent, shape))
        refuse_at(label.place, "'%s' is used as a kind of image that cannot be %u by %u by %u", label.name,
                  extent.width, extent.height, extent.depth);
    if (!((extent.width | extent.height | (shape == SHAPE_3D ? extent.depth : 0)) >> (extent.levels - 1)))
        refuse_at(label.place, "'%s' is too small for %u mip levels", label.name, extent.levels);
    uint64_t size = 0;
    for (uint32_t level = 0; level < extent.levels; level++) {
        Extent part = extent_at_level(extent, shape, level);
        size += (uint64_t)part.width * part.height * part.depth * buffer_texel_size(buffer);
    }
    if (size != buffer->size)
        refuse_at(label.place, "'%s' has %u bytes, but its 'OutputProps' need %" PRIu64, label.name, buffer->size,
                  size);
}

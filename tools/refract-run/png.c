#include "png.h"

#include <math.h>

enum { MAX_STORED_BLOCK = 65535, ADLER_MODULUS = 65521, COLOUR_RGBA = 6, FILTER_TYPE_NONE = 0 };

static void append_big_endian(Text *text, uint32_t value) {
    uint8_t bytes[] = {(uint8_t)(value >> 24), (uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value};
    text_append_bytes(text, bytes, sizeof bytes);
}

static uint32_t crc32(const char *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t index = 0; index < size; index++) {
        crc ^= (uint8_t)bytes[index];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320u : 0);
    }
    return ~crc;
}

static uint32_t adler32(const Text *text) {
    uint32_t low = 1, high = 0;
    for (uint32_t index = 0; index < text->length; index++) {
        low = (low + (uint8_t)text->bytes[index]) % ADLER_MODULUS;
        high = (high + low) % ADLER_MODULUS;
    }
    return high << 16 | low;
}

static void append_chunk(Text *png, const char *type, const Text *content) {
    append_big_endian(png, content->length);
    uint32_t start = png->length;
    text_append(png, type);
    text_append_bytes(png, text_string(content), content->length);
    append_big_endian(png, crc32(png->bytes + start, png->length - start));
}

/* A zlib stream whose blocks are not compressed. */
static Text store(const Text *raw) {
    Text stream = {.arena = raw->arena};
    text_append(&stream, "\x78\x01");
    for (uint32_t start = 0; start < raw->length; start += MAX_STORED_BLOCK) {
        bool is_last = raw->length - start <= MAX_STORED_BLOCK;
        uint32_t size = is_last ? raw->length - start : MAX_STORED_BLOCK;
        uint8_t header[] = {is_last, (uint8_t)size, (uint8_t)(size >> 8), (uint8_t)~size, (uint8_t)(~size >> 8)};
        text_append_bytes(&stream, header, sizeof header);
        text_append_bytes(&stream, raw->bytes + start, size);
    }
    append_big_endian(&stream, adler32(raw));
    return stream;
}

static uint8_t intensity(const Buffer *buffer, size_t texel, uint32_t channel) {
    const Format *format = buffer->format;
    double value = format_value(format, format_load(format, buffer->bytes, texel * buffer->channels + channel));
    return (uint8_t)lround(fmin(fmax(format->notation == NOTATION_FLOAT ? value * 255 : value, 0), 255));
}

static Text scan_lines(Arena *arena, const Buffer *buffer) {
    Text lines = {.arena = arena};
    for (size_t texel = 0; texel < (size_t)buffer->extent.width * buffer->extent.height; texel++) {
        if (texel % buffer->extent.width == 0)
            text_append_character(&lines, FILTER_TYPE_NONE);
        uint8_t colour[] = {0, 0, 0, UINT8_MAX};
        for (uint32_t channel = 0; channel < buffer->channels; channel++)
            colour[channel] = intensity(buffer, texel, channel);
        if (buffer->channels == 1)
            colour[1] = colour[2] = colour[0];
        text_append_bytes(&lines, colour, sizeof colour);
    }
    return lines;
}

Text encode_png(Arena *arena, const Buffer *buffer) {
    Extent extent = buffer->extent;
    if (!extent.width || (uint64_t)extent.width * extent.height * buffer_texel_size(buffer) > buffer->size)
        refuse_at(buffer->label.place, "to be a picture, '%s' needs 'OutputProps' that its data fills",
                  buffer->label.name);
    static const uint8_t depth_and_methods[] = {8, COLOUR_RGBA, 0, 0, 0};
    Text header = {.arena = arena}, png = {.arena = arena}, nothing = {.arena = arena};
    append_big_endian(&header, extent.width);
    append_big_endian(&header, extent.height);
    text_append_bytes(&header, depth_and_methods, sizeof depth_and_methods);
    Text lines = scan_lines(arena, buffer), stream = store(&lines);
    text_append(&png, "\x89PNG\r\n\x1a\n");
    append_chunk(&png, "IHDR", &header);
    append_chunk(&png, "IDAT", &stream);
    append_chunk(&png, "IEND", &nothing);
    return png;
}

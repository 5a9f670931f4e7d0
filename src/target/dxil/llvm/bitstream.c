#include "target/dxil/llvm/bitstream.h"

#include "target/dxil/container/bytes.h"

enum { END_BLOCK, ENTER_BLOCK, DEFINE_ABBREVIATION, PLAIN_RECORD, FIRST_ABBREVIATION };
enum { OUTERMOST_ID_WIDTH = 2, ID_WIDTH = 3, NUMBER_WIDTH = 6 };

static inline void write_bits(Bitstream *stream, uint32_t bits, uint32_t width) {
    stream->pending |= (uint64_t)bits << stream->pending_count;
    stream->pending_count += width;
    if (stream->pending_count < 32)
        return;
    ARRAY_RESERVE(stream->arena, stream->bytes, (size_t)stream->bytes.count + 4);
    uint8_t *place = stream->bytes.items + stream->bytes.count;
    uint32_t word = (uint32_t)stream->pending;
    stream->bytes.count += 4;
    stream->pending >>= 32;
    stream->pending_count -= 32;
    store_word(place, word);
}

void bitstream_write(Bitstream *stream, uint32_t bits, uint32_t width) {
    write_bits(stream, bits, width);
}

/* In chunks whose top bit says that another follows. */
static inline void write_variable(Bitstream *stream, uint64_t number, uint32_t width) {
    uint32_t more = 1u << (width - 1);
    for (; number >= more; number >>= width - 1)
        write_bits(stream, ((uint32_t)number & (more - 1)) | more, width);
    write_bits(stream, (uint32_t)number, width);
}

static void write_id(Bitstream *stream, uint32_t id) {
    bitstream_write(stream, id, stream->depth ? ID_WIDTH : OUTERMOST_ID_WIDTH);
}

static void align(Bitstream *stream) {
    bitstream_write(stream, 0, -stream->pending_count % 32);
}

static void define_abbreviation(Bitstream *stream, const BitAbbreviation *abbreviation) {
    write_id(stream, DEFINE_ABBREVIATION);
    write_variable(stream, abbreviation->count, 5);
    for (uint32_t i = 0; i < abbreviation->count; i++) {
        uint32_t encoding = abbreviation->fields[i].encoding;
        bitstream_write(stream, encoding == BITS_LITERAL, 1);
        if (encoding != BITS_LITERAL)
            bitstream_write(stream, encoding, 3);
        if (encoding != BITS_ARRAY)
            write_variable(stream, abbreviation->fields[i].value, encoding == BITS_LITERAL ? 8 : 5);
    }
}

void bitstream_enter(Bitstream *stream, uint32_t block, const BitAbbreviation *abbreviations, uint32_t count) {
    write_id(stream, ENTER_BLOCK);
    write_variable(stream, block, 8);
    write_variable(stream, ID_WIDTH, 4);
    align(stream);
    bitstream_write(stream, 0, 32); /* The length, once it is known. */
    stream->depth++;
    stream->blocks[stream->depth].start = stream->bytes.count;
    stream->blocks[stream->depth].abbreviations = abbreviations;
    for (uint32_t i = 0; i < count; i++)
        define_abbreviation(stream, &abbreviations[i]);
}

void bitstream_leave(Bitstream *stream) {
    write_id(stream, END_BLOCK);
    align(stream);
    uint32_t start = stream->blocks[stream->depth--].start;
    store_word(stream->bytes.items + start - 4, (stream->bytes.count - start) / 4);
}

/* Most of the code is written here, so the room is made once and the pending bits stay in registers. */
void bitstream_record(Bitstream *stream, uint32_t code) {
    enum { MOST_NUMBER_BYTES = 10, MORE = 1 << (NUMBER_WIDTH - 1) };
    write_id(stream, PLAIN_RECORD);
    write_variable(stream, code, NUMBER_WIDTH);
    write_variable(stream, stream->record.count, NUMBER_WIDTH);
    ARRAY_RESERVE(stream->arena, stream->bytes,
                  stream->bytes.count + (size_t)stream->record.count * MOST_NUMBER_BYTES + 8);
    uint8_t *place = stream->bytes.items + stream->bytes.count;
    uint64_t pending = stream->pending;
    uint32_t pending_count = stream->pending_count;
    const uint64_t *numbers = stream->record.items;
    for (uint32_t i = 0, count = stream->record.count; i < count; i++) {
        uint64_t number = numbers[i];
        do {
            uint64_t chunk = number & (MORE - 1);
            number >>= NUMBER_WIDTH - 1;
            pending |= (chunk | (number ? MORE : 0)) << pending_count;
            pending_count += NUMBER_WIDTH;
            /* The word is always stored, and passed only once it is full: a branch would be mispredicted. */
            uint32_t finished = pending_count & 32;
            store_word(place, (uint32_t)pending);
            place += finished / 8;
            pending >>= finished;
            pending_count -= finished;
        } while (number);
    }
    stream->bytes.count = (uint32_t)(place - stream->bytes.items);
    stream->pending = pending;
    stream->pending_count = pending_count;
    stream->record.count = 0;
}

static ALWAYS_INLINE void write_field(Bitstream *stream, const BitAbbreviation *form, uint32_t field, uint64_t number) {
    if (form->fields[field].encoding == BITS_FIXED)
        write_bits(stream, (uint32_t)number, form->fields[field].value);
    else if (form->fields[field].encoding == BITS_VARIABLE)
        write_variable(stream, number, form->fields[field].value);
}

/* Its array has room for `more` elements after those of the record. */
static void write_abbreviated(Bitstream *stream, uint32_t code, uint32_t abbreviation, size_t more) {
    const BitAbbreviation *form = &stream->blocks[stream->depth].abbreviations[abbreviation];
    write_id(stream, FIRST_ABBREVIATION + abbreviation);
    write_field(stream, form, 0, code);
    uint32_t field = 1, written = 0;
    for (; field < form->count && form->fields[field].encoding != BITS_ARRAY; field++)
        write_field(stream, form, field, stream->record.items[written++]);
    if (field < form->count)
        write_variable(stream, stream->record.count - written + more, NUMBER_WIDTH);
    while (written < stream->record.count)
        write_field(stream, form, field + 1, stream->record.items[written++]);
    stream->record.count = 0;
}

void bitstream_short_record(Bitstream *stream, uint32_t code, uint32_t abbreviation) {
    write_abbreviated(stream, code, abbreviation, 0);
}

void bitstream_text_record(Bitstream *stream, uint32_t code, const char *text) {
    size_t length = strlen(text);
    write_abbreviated(stream, code, 0, length);
    ARRAY_RESERVE(stream->arena, stream->bytes, stream->bytes.count + length + 8);
    for (; length >= 4; length -= 4, text += 4)
        bitstream_write(stream, load_word(text), 32);
    for (; length; length--)
        bitstream_write(stream, (uint8_t)*text++, 8);
}

/* LLVM's bitstream: nested blocks of records, each a code and a list of numbers. It knows nothing of their meaning. */
#ifndef TARGET_DXIL_LLVM_BITSTREAM_H
#define TARGET_DXIL_LLVM_BITSTREAM_H

#include "base/array.h"

/* The last three have the format's numbers. */
typedef enum BitEncoding { BITS_LITERAL, BITS_FIXED, BITS_VARIABLE, BITS_ARRAY } BitEncoding;

/* A shorter form for some records. The first field is for the code; the one after an array is for its elements. */
typedef struct BitAbbreviation {
    uint8_t count;
    struct {
        uint8_t encoding; /* BitEncoding */
        uint8_t value;    /* The literal, or a width. */
    } fields[6];
} BitAbbreviation;

enum { BITSTREAM_DEPTH = 3 };

/* Starts as `{.arena = arena}`. */
typedef struct Bitstream {
    Arena *arena;
    Array(uint8_t) bytes;
    uint64_t pending;
    uint32_t pending_count;
    Array(uint64_t) record;
    uint32_t depth;
    struct {
        uint32_t start;
        const BitAbbreviation *abbreviations;
    } blocks[BITSTREAM_DEPTH + 1];
} Bitstream;

/* Up to 32 bits. */
void bitstream_write(Bitstream *stream, uint32_t bits, uint32_t width);

/* The block may use up to four abbreviations. */
void bitstream_enter(Bitstream *stream, uint32_t block, const BitAbbreviation *abbreviations, uint32_t count);
void bitstream_leave(Bitstream *stream);

/* Adds a number to the record that one of the next two will write. */
static inline void bitstream_push(Bitstream *stream, uint64_t number) {
    ARRAY_PUSH(stream->arena, stream->record, number);
}

void bitstream_record(Bitstream *stream, uint32_t code);

/* The record must fit the block's abbreviation of that index. */
void bitstream_short_record(Bitstream *stream, uint32_t code, uint32_t abbreviation);

/* The same with the block's first abbreviation, which ends in an array of bytes: the text is the rest of that. */
void bitstream_text_record(Bitstream *stream, uint32_t code, const char *text);

#endif

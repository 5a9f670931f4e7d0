#include "target/spirv/emit/emitter.h"

enum { LENGTH_SHIFT = 16, MOST_WORDS = 0xFFFF };

static uint32_t *grow(Emitter *emitter, Section section, size_t count) {
    SpirvWords *words = &emitter->sections[section];
    ARRAY_RESERVE(emitter->arena, *words, words->count + count);
    words->count += (uint32_t)count;
    return words->items + words->count - count;
}

static uint32_t length_field(Emitter *emitter, size_t length) {
    if (length > MOST_WORDS)
        report_fatal(emitter->context, emitter->location, "this is larger than the %d words of a SPIR-V instruction",
                     MOST_WORDS);
    return (uint32_t)length << LENGTH_SHIFT;
}

static void copy_words(uint32_t *to, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        to[i] = words[i];
}

static void update_length(Emitter *emitter, Section section, uint32_t start) {
    SpirvWords *words = &emitter->sections[section];
    words->items[start] = length_field(emitter, words->count - start) | (words->items[start] & MOST_WORDS);
}

void put(Emitter *emitter, Section section, SpvOp op, const uint32_t *words, size_t count) {
    uint32_t *instruction = grow(emitter, section, 1 + count);
    instruction[0] = length_field(emitter, 1 + count) | op;
    copy_words(instruction + 1, words, count);
}

void extend(Emitter *emitter, Section section, uint32_t start, const uint32_t *words, size_t count) {
    copy_words(grow(emitter, section, count), words, count);
    update_length(emitter, section, start);
}

static void extend_with_text(Emitter *emitter, Section section, uint32_t start, const char *text) {
    size_t length = strlen(text), count = length / 4 + 1;
    uint32_t *words = memset(grow(emitter, section, count), 0, count * sizeof *words);
    for (size_t i = 0; i < length; i++)
        words[i / 4] |= (uint32_t)(uint8_t)text[i] << i % 4 * 8;
    update_length(emitter, section, start);
}

uint32_t put_with_text(Emitter *emitter, Section section, SpvOp op, const uint32_t *words, size_t count,
                       const char *text) {
    uint32_t start = emitter->sections[section].count;
    put(emitter, section, op, words, count);
    extend_with_text(emitter, section, start, text);
    return start;
}

Id compute(Emitter *emitter, SpvOp op, Id type, const uint32_t *words, size_t count) {
    uint32_t *instruction = grow(emitter, SECTION_BODY, 3 + count);
    instruction[0] = length_field(emitter, 3 + count) | op;
    instruction[1] = type;
    instruction[2] = new_id(emitter);
    copy_words(instruction + 3, words, count);
    return instruction[2];
}

Id glsl_set(Emitter *emitter) {
    if (!emitter->glsl_set) {
        emitter->glsl_set = new_id(emitter);
        put_with_text(emitter, SECTION_IMPORTS, SpvOpExtInstImport, &emitter->glsl_set, 1, "GLSL.std.450");
    }
    return emitter->glsl_set;
}

void give_name(Emitter *emitter, Id id, const char *name) {
    put_with_text(emitter, SECTION_NAMES, SpvOpName, &id, 1, name);
}

void push_operands_of(Emitter *emitter, const IrValue *instruction, uint32_t first) {
    for (uint32_t i = first; i < instruction->operand_count; i++)
        push_operand(emitter, operand_id(emitter, instruction, i));
}

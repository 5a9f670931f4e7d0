/* A root signature's binary form: a header, a list of parameters, what each points to, and the static samplers. */
#include "target/dxil/container/bytes.h"
#include "target/dxil/root_signature/root_signature.h"

enum { HEADER_SIZE = 24, PARAMETER_SIZE = 12, TABLE_SIZE = 8 };

/* `offset` is where it will lie. */
static void write_details(const RootSignature *signature, const RootItem *item, uint32_t offset, Text *out) {
    const uint32_t *fields = item->fields;
    if (item->kind == ROOT_TABLE) {
        PUT_WORDS(out, fields[FIELD_DESCRIPTORS], offset + TABLE_SIZE);
        return;
    }
    if (item->kind == ROOT_RANGE)
        PUT_WORDS(out, item->class, fields[FIELD_DESCRIPTORS]);
    PUT_WORDS(out, fields[FIELD_REGISTER], fields[FIELD_SPACE]);
    if (item->kind == ROOT_CONSTANTS)
        put_word(out, fields[FIELD_CONSTANTS]);
    else if (!signature->is_first_version)
        put_word(out, fields[FIELD_FLAGS]);
    if (item->kind == ROOT_RANGE)
        put_word(out, fields[FIELD_OFFSET]);
}

void dxil_write_root_signature(const RootSignature *signature, Text *out) {
    Text parameters = {.arena = out->arena}, details = parameters, samplers = parameters;
    uint32_t parameter_count = 0, sampler_count = 0;
    ARRAY_EACH (i, signature->items) {
        parameter_count += signature->items.items[i].kind < ROOT_STATIC_SAMPLER;
        sampler_count += signature->items.items[i].kind == ROOT_STATIC_SAMPLER;
    }
    uint32_t details_start = HEADER_SIZE + parameter_count * PARAMETER_SIZE;
    ARRAY_EACH (i, signature->items) {
        const RootItem *item = &signature->items.items[i];
        if (item->kind < ROOT_STATIC_SAMPLER)
            PUT_WORDS(&parameters, item->kind, item->fields[FIELD_VISIBILITY], details_start + details.length);
        if (item->kind == ROOT_STATIC_SAMPLER)
            put_words(&samplers, item->fields, FIELD_VISIBILITY + 1);
        else
            write_details(signature, item, details_start + details.length, &details);
    }
    PUT_WORDS(out, signature->is_first_version ? 1 : 2, parameter_count, HEADER_SIZE, sampler_count,
              details_start + details.length, signature->flags);
    put_text(out, &parameters);
    put_text(out, &details);
    put_text(out, &samplers);
}

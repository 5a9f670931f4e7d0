/* The container: a signed header, a table of parts, and the parts. */
#include "target/dxil/container/digest.h"
#include "target/dxil/container/parts.h"
#include "target/dxil/root_signature/root_signature.h"

enum { HASH_OFFSET = 4, SIGNED_OFFSET = 20, SIZE_OFFSET = 24, TABLE_OFFSET = 32, PART_HEADER_SIZE = 8 };

typedef struct Container {
    Text *out;
    uint32_t next_entry; /* Where the table takes the next part's offset. */
    uint32_t part_start;
} Container;

static Container begin_container(Text *out, uint32_t part_count) {
    text_append(out, "DXBC");
    PUT_WORDS(out, 0, 0, 0, 0, 1, 0, part_count);
    for (uint32_t i = 0; i < part_count; i++)
        put_word(out, 0);
    return (Container){out, TABLE_OFFSET, 0};
}

static void end_part(Container *container) {
    Text *out = container->out;
    pad_to_word(out);
    if (container->part_start)
        store_word(out->bytes + container->part_start + 4, out->length - container->part_start - PART_HEADER_SIZE);
}

static Text *begin_part(Container *container, const char *name) {
    Text *out = container->out;
    end_part(container);
    container->part_start = out->length;
    store_word(out->bytes + container->next_entry, out->length);
    container->next_entry += 4;
    text_append(out, name);
    put_word(out, 0);
    return out;
}

static void sign(Container *container) {
    Text *out = container->out;
    end_part(container);
    store_word(out->bytes + SIZE_OFFSET, out->length);
    dxil_signing_hash(out->bytes + SIGNED_OFFSET, out->length - SIGNED_OFFSET, out->bytes + HASH_OFFSET);
}

uint64_t dxil_features_of(uint64_t shader_flags) {
    enum { NONE = -1, LOW_PRECISION_FLAG = 5, NATIVE_FLAG = 23, MINIMUM_PRECISION = 4, NATIVE_PRECISION = 18 };
    /* For each bit of the flags, the bit of the feature. */
    static const int8_t features[] = {NONE, NONE, 0,  NONE, NONE, NONE, 5,  6,  NONE, 13,   10, 9,  8,  11,
                                      7,    3,    2,  1,    12,   14,   15, 16, 17,   NONE, 19, 20, 21, 22,
                                      23,   24,   25, 26,   28,   NONE, 29, 30, NONE, 31,   32, 40, 41};
    uint64_t found = 0;
    for (size_t bit = 0; bit < COUNT_OF(features); bit++)
        if (shader_flags >> bit & 1 && features[bit] != NONE)
            found |= UINT64_C(1) << features[bit];
    if (shader_flags >> LOW_PRECISION_FLAG & 1)
        found |= 1u << (shader_flags >> NATIVE_FLAG & 1 ? NATIVE_PRECISION : MINIMUM_PRECISION);
    return found;
}

static void write_program(Container *container, const DxilSummary *summary, const void *bitcode, uint32_t size) {
    enum { HEADER_WORDS = 6, BITCODE_OFFSET = 16 };
    const Options *options = summary->options;
    uint8_t digest[DXIL_DIGEST_SIZE];
    dxil_md5(bitcode, size, digest);
    Text *out = begin_part(container, "HASH");
    put_word(out, 0);
    text_append_bytes(out, digest, sizeof digest);

    Stage stage = options->is_library ? STAGE_NONE : summary->entry_points.items[0].source->stage;
    begin_part(container, "DXIL");
    PUT_WORDS(out, dxil_program_version(stage, options->shader_model), HEADER_WORDS + (size + 3) / 4);
    text_append(out, "DXIL");
    PUT_WORDS(out, 1 << 8 | options->shader_model % 100, BITCODE_OFFSET, size);
    text_append_bytes(out, bitcode, size);
}

bool dxil_write_container(const DxilSummary *summary, const void *bitcode, size_t size, Text *out) {
    static const char *const signature_parts[] = {"ISG1", "OSG1", "PSG1"};
    Context *context = summary->module->context;
    bool is_library = summary->options->is_library;
    uint32_t signature_count = is_library ? 0 : summary->entry_points.items[0].signatures[DXIL_PATCH].count ? 3 : 2;
    IrString source = is_library ? (IrString){0} : summary->entry_points.items[0].source->root_signature;
    RootSignature root_signature;
    if (source.text && !(dxil_read_root_signature(context, summary->options, source, false, &root_signature) &&
                         dxil_check_root_bindings(&root_signature, summary)))
        return false;
    bool has_root_signature = source.text && !summary->options->dxil.strips_root_signature;
    Container container = begin_container(out, 4 + signature_count + has_root_signature);
    uint64_t features = dxil_features_of(summary->shader_flags);
    PUT_WORDS(begin_part(&container, "SFI0"), (uint32_t)features, (uint32_t)(features >> 32));
    for (DxilSignatureKind kind = 0; kind < signature_count; kind++)
        dxil_write_signature(summary, kind, begin_part(&container, signature_parts[kind]));
    if (is_library)
        dxil_write_runtime_data(summary, begin_part(&container, "RDAT"));
    else
        dxil_write_pipeline_state(summary, begin_part(&container, "PSV0"));
    if (has_root_signature)
        dxil_write_root_signature(&root_signature, begin_part(&container, "RTS0"));
    write_program(&container, summary, bitcode, (uint32_t)size);
    sign(&container);
    return !context->error_count;
}

bool dxil_compile_root_signature(Context *context, const Options *options, IrString source, Text *out) {
    RootSignature root_signature;
    if (!dxil_read_root_signature(context, options, source, false, &root_signature))
        return false;
    Container container = begin_container(out, 1);
    dxil_write_root_signature(&root_signature, begin_part(&container, "RTS0"));
    sign(&container);
    return true;
}

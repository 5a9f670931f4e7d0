/* The container: a signed header, a table of parts, and the parts. */
#include "target/dxil/container/digest.h"
#include "target/dxil/container/parts.h"
#include "target/dxil/root_signature/root_signature.h"

enum { HASH_OFFSET = 4, SIGNED_OFFSET = 20, TABLE_OFFSET = 32, PART_HEADER_SIZE = 8, MOST_PARTS = 12 };

typedef struct Part {
    const char *name;
    Text head;
    const Text *rest; /* Or NULL. Bitcode is large, so it is copied only into the container. */
} Part;

typedef struct Container {
    Arena *arena;
    uint32_t count;
    Part parts[MOST_PARTS];
} Container;

static Text *add_part(Container *container, const char *name, const Text *rest) {
    Part *part = &container->parts[container->count++];
    *part = (Part){name, {.arena = container->arena}, rest};
    return &part->head;
}

static void share_part(Container *container, const Container *source, const char *name) {
    for (uint32_t i = 0; i < source->count; i++)
        if (strcmp(source->parts[i].name, name) == 0)
            container->parts[container->count++] = source->parts[i];
}

static uint32_t part_size(const Part *part) {
    return (part->head.length + (part->rest ? part->rest->length : 0) + 3) / 4 * 4;
}

static void put_parts(const Container *container, Text *out) {
    for (const Part *part = container->parts; part < container->parts + container->count; part++) {
        text_append(out, part->name);
        put_word(out, part_size(part));
        put_text(out, &part->head);
        if (part->rest)
            put_text(out, part->rest);
        pad_to_word(out);
    }
}

static void put_unsigned(const Container *container, Text *out) {
    uint32_t offsets[MOST_PARTS + 1] = {TABLE_OFFSET + 4 * container->count};
    for (uint32_t i = 0; i < container->count; i++)
        offsets[i + 1] = offsets[i] + PART_HEADER_SIZE + part_size(&container->parts[i]);
    text_append(out, "DXBC");
    PUT_WORDS(out, 0, 0, 0, 0, 1, offsets[container->count], container->count);
    put_words(out, offsets, container->count);
    put_parts(container, out);
}

static void put_signed(const Container *container, Text *out) {
    put_unsigned(container, out);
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

static void add_program(Container *container, const char *name, const DxilSummary *summary, const Text *bitcode) {
    enum { HEADER_WORDS = 6, BITCODE_OFFSET = 16 };
    const Options *options = summary->options;
    Stage stage = options->is_library ? STAGE_NONE : summary->entry_points.items[0].source->stage;
    Text *out = add_part(container, name, bitcode);
    PUT_WORDS(out, dxil_program_version(stage, options->shader_model), HEADER_WORDS + bitcode->length / 4);
    text_append(out, "DXIL");
    PUT_WORDS(out, 1 << 8 | options->shader_model % 100, BITCODE_OFFSET, bitcode->length);
}

/* What the runtime reads, besides the code. Returns whether no error was reported. */
static bool add_interface(Container *container, const DxilSummary *summary) {
    static const char *const signature_parts[] = {"ISG1", "OSG1", "PSG1"};
    uint64_t features = dxil_features_of(summary->shader_flags);
    PUT_WORDS(add_part(container, "SFI0", NULL), (uint32_t)features, (uint32_t)(features >> 32));
    if (summary->options->is_library) {
        dxil_write_runtime_data(summary, add_part(container, "RDAT", NULL));
        return true;
    }
    const DxilEntryPoint *entry_point = summary->entry_points.items;
    IrString source = entry_point->source->root_signature;
    RootSignature root_signature;
    if (source.text &&
        !(dxil_read_root_signature(summary->module->context, summary->options, source, false, &root_signature) &&
          dxil_check_root_bindings(&root_signature, summary)))
        return false;
    for (DxilSignatureKind kind = 0; kind < DXIL_SIGNATURE_COUNT; kind++)
        if (kind != DXIL_PATCH || entry_point->signatures[kind].count)
            dxil_write_signature(summary, kind, add_part(container, signature_parts[kind], NULL));
    dxil_write_pipeline_state(summary, add_part(container, "PSV0", NULL));
    if (source.text && !summary->options->dxil.strips_root_signature)
        dxil_write_root_signature(&root_signature, add_part(container, "RTS0", NULL));
    return true;
}

/* A debugger looks for the PDB under this name. Unless the user gave one, it is made from the hash. Returns the path of
 * the PDB, if one is to be written. */
static const char *add_debug_name(Container *container, const char *path, const uint8_t *digest) {
    const char *name = path;
    if (!path || !*path || strchr("/\\", path[strlen(path) - 1])) {
        Text text = {.arena = container->arena};
        for (uint32_t i = 0; i < DXIL_DIGEST_SIZE; i++)
            text_format(&text, "%02x", digest[i]);
        text_append(&text, ".pdb");
        name = text_string(&text);
        path = path ? format_string(container->arena, "%s%s", path, name) : NULL;
    }
    Text *out = add_part(container, "ILDN", NULL);
    put_word(out, (uint32_t)strlen(name) << 16);
    put_string(out, name);
    return path;
}

/* Its container has what ties it to the shader, and what the shader's may have been stripped of. */
static void write_database(const Container *shader, const DxilSummary *summary, const DxilPrograms *programs,
                           const uint8_t *digest, Text *out) {
    Container container = {.arena = shader->arena};
    share_part(&container, shader, "ILDN");
    share_part(&container, shader, "HASH");
    add_program(&container, "STAT", summary, &programs->reflection);
    add_program(&container, "ILDB", summary, &programs->debug);
    Text bytes = {.arena = shader->arena};
    put_unsigned(&container, &bytes);
    dxil_write_database(&bytes, digest, out);
}

static void write_reflection(const Container *shader, const DxilSummary *summary, const Text *bitcode, Text *out) {
    Container container = {.arena = shader->arena};
    add_program(&container, "STAT", summary, bitcode);
    share_part(&container, shader, "RDAT");
    put_parts(&container, out);
}

bool dxil_write_containers(const DxilSummary *summary, const DxilPrograms *programs, DxilFiles *files) {
    const DxilOptions *options = &summary->options->dxil;
    Container container = {.arena = summary->module->arena};
    if (!add_interface(&container, summary))
        return false;
    if (options->embeds_debug_information)
        add_program(&container, "ILDB", summary, &programs->debug);
    if (!options->strips_reflection)
        add_program(&container, "STAT", summary, &programs->reflection);
    const Text *hashed = options->hashes_source ? &programs->debug : &programs->code;
    uint8_t digest[DXIL_DIGEST_SIZE];
    dxil_md5(hashed->bytes, hashed->length, digest);
    if (options->has_debug_name)
        files->database_path = add_debug_name(&container, options->database_path, digest);
    Text *hash = add_part(&container, "HASH", NULL);
    put_word(hash, options->hashes_source);
    text_append_bytes(hash, digest, sizeof digest);
    add_program(&container, "DXIL", summary, &programs->code);

    if (options->database_path || options->embeds_database)
        write_database(&container, summary, programs, digest, &files->database);
    if (options->embeds_database)
        add_part(&container, "PRIV", &files->database);
    if (options->reflection_path)
        write_reflection(&container, summary, &programs->reflection, &files->reflection);
    put_signed(&container, &files->container);
    return !summary->module->context->error_count;
}

bool dxil_compile_root_signature(Context *context, const Options *options, IrString source, Text *out) {
    RootSignature root_signature;
    if (!dxil_read_root_signature(context, options, source, false, &root_signature))
        return false;
    Container container = {.arena = &context->arena};
    dxil_write_root_signature(&root_signature, add_part(&container, "RTS0", NULL));
    put_signed(&container, out);
    return true;
}

/* IDxcUtils, the older IDxcLibrary, the default IDxcIncludeHandler, and the way in. */
#include "compat/dxcompiler/classes.h"
#include "target/dxil/container/bytes.h"

static Status COM_CALL load_source(Face *self, const wchar_t *path, Interface **blob) {
    return blob_load(self->object->heap, path, CODE_PAGE_UNKNOWN, blob);
}

static const Method include_methods[] = {OBJECT_METHODS, METHOD(load_source)};
const Class include_handler_class = {
    sizeof(Object), {include_methods}, {{GUID_OF(0x7F61FC7D, 0x950D, 0x467F, 0xB3E33C02FB49187C), 0}}, NULL};

static Status COM_CALL create_include_handler(Face *self, void **result) {
    return object_hand_over(object_create(&include_handler_class, self->object->heap, 0),
                            &include_handler_class.interfaces[0].id, result);
}

static Status COM_CALL create_part_of_blob(Face *self, Interface *parent, uint32_t offset, uint32_t size,
                                           Interface **result) {
    Buffer whole = parent ? blob_buffer(parent) : (Buffer){0};
    if (!parent || (uint64_t)offset + size > whole.size)
        return STATUS_INVALID_ARGUMENT;
    Buffer part = {(const char *)whole.bytes + offset, size ? size : whole.size - offset, whole.code_page};
    Blob *blob = blob_refer(self->object->heap, part);
    if (blob)
        interface_retain(blob->parent = parent);
    return give_blob(blob, result);
}

static Status COM_CALL pin_blob(Face *self, const void *bytes, uint32_t size, uint32_t code_page, Interface **result) {
    return bytes || !size ? give_blob(blob_refer(self->object->heap, (Buffer){bytes, size, code_page}), result)
                          : STATUS_NULL_POINTER;
}

static Status COM_CALL copy_blob(Face *self, const void *bytes, uint32_t size, uint32_t code_page, Interface **result) {
    return bytes || !size ? give_blob(blob_copy(self->object->heap, (Buffer){bytes, size, code_page}), result)
                          : STATUS_NULL_POINTER;
}

static Status COM_CALL adopt_blob(Face *self, const void *bytes, Interface *owner, uint32_t size, uint32_t code_page,
                                  Interface **result) {
    Status status = pin_blob(self, bytes, size, code_page, result);
    if (status == STATUS_OK && bytes)
        interface_retain(((Blob *)*result)->owner = owner);
    return status;
}

static Status COM_CALL load_file(Face *self, const wchar_t *path, const uint32_t *code_page, Interface **result) {
    return blob_load(self->object->heap, path, code_page ? *code_page : CODE_PAGE_UNKNOWN, result);
}

typedef struct Conversion {
    Interface *heap, *blob;
    Blob *(*create)(Interface *heap, const char *text, size_t length);
    Interface **result;
} Conversion;

static Status convert_blob(Context *context, void *data) {
    const Conversion *conversion = data;
    if (!conversion->blob)
        return STATUS_NULL_POINTER;
    Text text = buffer_text(&context->arena, blob_buffer(conversion->blob));
    return give_blob(conversion->create(conversion->heap, text.bytes, text.length), conversion->result);
}

static Status COM_CALL convert_to_utf8(Face *self, Interface *blob, Interface **result) {
    return with_context(self->object->heap, convert_blob,
                        &(Conversion){self->object->heap, blob, blob_from_utf8, result});
}

static Status COM_CALL convert_to_wide(Face *self, Interface *blob, Interface **result) {
    return with_context(self->object->heap, convert_blob, &(Conversion){self->object->heap, blob, blob_widen, result});
}

Status find_part(Buffer container, const char *name, Buffer *part) {
    enum { COUNT_OFFSET = 28, TABLE_OFFSET = 32, HEADER_SIZE = 8 };
    const char *bytes = container.bytes;
    bool has_table = container.size >= TABLE_OFFSET && memcmp(bytes, "DXBC", 4) == 0;
    if (!has_table && (container.size < HEADER_SIZE || memcmp(bytes, "STAT", 4) != 0))
        return STATUS_INVALID_CONTAINER;
    uint64_t offset = 0, count = has_table ? load_word(bytes + COUNT_OFFSET) : UINT32_MAX;
    if (has_table && TABLE_OFFSET + 4 * count > container.size)
        return STATUS_INVALID_CONTAINER;
    for (uint64_t i = 0; i < count && (has_table || offset < container.size); i++) {
        offset = has_table ? load_word(bytes + TABLE_OFFSET + 4 * i) : offset;
        if (offset + HEADER_SIZE > container.size ||
            offset + HEADER_SIZE + load_word(bytes + offset + 4) > container.size)
            return STATUS_INVALID_CONTAINER;
        Buffer found = {bytes + offset + HEADER_SIZE, load_word(bytes + offset + 4), CODE_PAGE_UNKNOWN};
        if (memcmp(bytes + offset, name, 4) == 0) {
            *part = found;
            return STATUS_OK;
        }
        offset += HEADER_SIZE + found.size;
    }
    return STATUS_MISSING_PART;
}

static Status COM_CALL get_part(Face *self, const Buffer *container, uint32_t kind, const void **bytes,
                                uint32_t *size) {
    (void)self;
    if (!container || !container->bytes || !bytes || !size)
        return STATUS_INVALID_ARGUMENT;
    char name[4];
    store_word(name, kind);
    Buffer part = {0};
    Status status = find_part(*container, name, &part);
    *bytes = part.bytes;
    *size = (uint32_t)part.size;
    return status;
}

static Status COM_CALL create_reflection(Face *self, const Buffer *container, const Guid *id, void **result) {
    return container && container->bytes && result ? reflection_create(self->object->heap, *container, id, result)
                                                   : STATUS_INVALID_ARGUMENT;
}

static Status COM_CALL build_arguments(Face *self, const wchar_t *source_name, const wchar_t *entry,
                                       const wchar_t *profile, const wchar_t *const *arguments, uint32_t argument_count,
                                       const Define *defines, uint32_t define_count, Interface **result) {
    CommandLine line = {source_name, entry, profile, arguments, argument_count, defines, define_count};
    return arguments_create(self->object->heap, &line, result);
}

static Status COM_CALL open_database(Face *self, Interface *database, void **hash, void **container) {
    method_not_implemented(self, database, hash);
    return method_not_implemented(self, database, container);
}

static Status COM_CALL set_heap(Face *self, Interface *heap) {
    return method_not_implemented(self, heap, NULL);
}

static const Method utilities_methods[] = {OBJECT_METHODS,
                                           METHOD(create_part_of_blob),
                                           METHOD(pin_blob),
                                           METHOD(adopt_blob),
                                           METHOD(copy_blob),
                                           METHOD(load_file),
                                           METHOD(method_not_implemented), /* A stream. */
                                           METHOD(create_include_handler),
                                           METHOD(convert_to_utf8),
                                           METHOD(convert_to_wide),
                                           METHOD(get_part),
                                           METHOD(create_reflection),
                                           METHOD(build_arguments),
                                           METHOD(open_database)};

static const Method library_methods[] = {OBJECT_METHODS,
                                         METHOD(set_heap),
                                         METHOD(create_part_of_blob),
                                         METHOD(load_file),
                                         METHOD(pin_blob),
                                         METHOD(copy_blob),
                                         METHOD(adopt_blob),
                                         METHOD(create_include_handler),
                                         METHOD(method_not_implemented), /* A stream. */
                                         METHOD(convert_to_utf8),
                                         METHOD(convert_to_wide)};

const Class utilities_class = {sizeof(Object),
                               {utilities_methods, library_methods},
                               {{GUID_OF(0x4605C4CB, 0x2019, 0x492A, 0xADA465F20BB7D67F), 0},
                                {GUID_OF(0xE5204DC7, 0xD18C, 0x4C3C, 0xBDFB851673980FE7), 1}},
                               NULL};

Status COM_CALL DxcCreateInstance2(Interface *heap, const Guid *class_id, const Guid *id, void **result) { /* NOLINT */
    static const struct {
        Guid id;
        const Class *class;
    } classes[] = {{GUID_OF(0x73E22D93, 0xE6CE, 0x47F3, 0xB5BFF0664F39C1B0), &compiler_class},
                   {GUID_OF(0x6245D6AF, 0x66E0, 0x48FD, 0x80B44D271796748C), &utilities_class},
                   {GUID_OF(0x3E56AE82, 0x224D, 0x470F, 0xA1A1FE3016EE9F9D), &arguments_class}};
    if (!result)
        return STATUS_NULL_POINTER;
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (guids_are_equal(class_id, &classes[i].id))
            return object_hand_over(object_create(classes[i].class, heap, 0), id, result);
    *result = NULL;
    return STATUS_NO_INTERFACE;
}

Status COM_CALL DxcCreateInstance(const Guid *class_id, const Guid *id, void **result) { /* NOLINT */
    return DxcCreateInstance2(NULL, class_id, id, result);
}

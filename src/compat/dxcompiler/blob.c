#include "compat/dxcompiler/blob.h"

#include "host/disk.h"
#include "host/encoding.h"

#include <errno.h>

#define BLOB_ID GUID_OF(0x8BA5FB08, 0x5195, 0x40E2, 0xAC580D989C3A0102)
#define ENCODED_BLOB_ID GUID_OF(0x7241D424, 0x2646, 0x4191, 0x97C098E96E42FC68)
#define UTF8_BLOB_ID GUID_OF(0x3DA636C9, 0xBA71, 0x4024, 0xA30130CBF125305B)
#define WIDE_BLOB_ID GUID_OF(0xA3F84EAB, 0x0FAA, 0x497E, 0xA39CEE6ED60B2D84)

static const Buffer *buffer_of(const Face *self) {
    return &((const Blob *)self->object)->buffer;
}

static size_t unit_size(uint32_t code_page) {
    return code_page == CODE_PAGE_UTF16 ? 2 : code_page == CODE_PAGE_UTF32 ? 4 : 1;
}

static const void *COM_CALL get_bytes(Face *self) {
    return buffer_of(self)->bytes;
}

static size_t COM_CALL get_size(Face *self) {
    return buffer_of(self)->size;
}

static Status COM_CALL get_encoding(Face *self, ComBool *is_known, uint32_t *code_page) {
    if (!is_known || !code_page)
        return STATUS_NULL_POINTER;
    *code_page = buffer_of(self)->code_page;
    *is_known = *code_page != CODE_PAGE_UNKNOWN;
    return STATUS_OK;
}

static size_t COM_CALL get_length(Face *self) {
    return buffer_of(self)->size / unit_size(buffer_of(self)->code_page) - 1;
}

static void finish_blob(Object *object) {
    Blob *blob = (Blob *)object;
    if (blob->owner)
        heap_free(blob->owner, (void *)blob->buffer.bytes);
    interface_release(blob->owner);
    interface_release(blob->parent);
}

static const Method methods[] = {OBJECT_METHODS,       METHOD(get_bytes), METHOD(get_size),
                                 METHOD(get_encoding), METHOD(get_bytes), METHOD(get_length)};
static const Class plain_class = {sizeof(Blob), {methods}, {{BLOB_ID, 0}, {ENCODED_BLOB_ID, 0}}, finish_blob};
static const Class utf8_class = {
    sizeof(Blob), {methods}, {{BLOB_ID, 0}, {ENCODED_BLOB_ID, 0}, {UTF8_BLOB_ID, 0}}, finish_blob};
static const Class wide_class = {
    sizeof(Blob), {methods}, {{BLOB_ID, 0}, {ENCODED_BLOB_ID, 0}, {WIDE_BLOB_ID, 0}}, finish_blob};

static const Class *class_for(Buffer buffer) {
    size_t unit = unit_size(buffer.code_page);
    if (buffer.size < unit || buffer.size % unit ||
        memcmp((const char *)buffer.bytes + buffer.size - unit, "\0\0\0", unit) != 0)
        return &plain_class;
    return buffer.code_page == CODE_PAGE_UTF8   ? &utf8_class
           : buffer.code_page == CODE_PAGE_WIDE ? &wide_class
                                                : &plain_class;
}

Blob *blob_refer(Interface *heap, Buffer buffer) {
    Blob *blob = object_create(class_for(buffer), heap, 0);
    if (blob)
        blob->buffer = buffer;
    return blob;
}

/* The bytes follow the blob, and start as a copy of the first `known` at `buffer.bytes`. */
static Blob *create_with_bytes(const Class *class, Interface *heap, Buffer buffer, size_t known) {
    Blob *blob = object_create(class, heap, buffer.size + 1);
    if (!blob)
        return NULL;
    char *bytes = (char *)(blob + 1);
    if (known)
        memcpy(bytes, buffer.bytes, known);
    memset(bytes + known, 0, buffer.size + 1 - known);
    blob->buffer = (Buffer){bytes, buffer.size, buffer.code_page};
    return blob;
}

Blob *blob_copy(Interface *heap, Buffer buffer) {
    return create_with_bytes(class_for(buffer), heap, buffer, buffer.size);
}

Blob *blob_from_utf8(Interface *heap, const char *text, size_t length) {
    return create_with_bytes(&utf8_class, heap, (Buffer){text, length + 1, CODE_PAGE_UTF8}, length);
}

static uint32_t next_character(const char **cursor, const char *end) {
    enum { REPLACEMENT = 0xFFFD, LAST = 0x10FFFF };
    uint8_t lead = (uint8_t) * (*cursor)++;
    if (lead < 0xC2 || lead > 0xF4)
        return lead < 0x80 ? lead : REPLACEMENT;
    int trail_count = 1 + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t code = lead & 0x3FU >> trail_count;
    for (; trail_count && *cursor < end && (**cursor & 0xC0) == 0x80; trail_count--)
        code = code << 6 | (*(*cursor)++ & 0x3F);
    return trail_count || code > LAST ? REPLACEMENT : code;
}

Blob *blob_widen(Interface *heap, const char *text, size_t length) {
    Blob *blob =
        create_with_bytes(&wide_class, heap, (Buffer){NULL, (length + 1) * sizeof(wchar_t), CODE_PAGE_WIDE}, 0);
    if (!blob)
        return NULL;
    wchar_t *start = (wchar_t *)(blob + 1), *next = start;
    for (const char *end = text + length; text < end;) {
        uint32_t code = next_character(&text, end);
        if (sizeof(wchar_t) == 2 && code > 0xFFFF) {
            *next++ = (wchar_t)(0xD800 + ((code - 0x10000) >> 10));
            code = 0xDC00 + (code & 0x3FF);
        }
        *next++ = (wchar_t)code;
    }
    blob->buffer.size = (size_t)(next - start + 1) * sizeof(wchar_t);
    return blob;
}

Status give_blob(Blob *blob, Interface **result) {
    return object_hand_over(blob, &(Guid)BLOB_ID, (void **)result);
}

Buffer blob_buffer(Interface *blob) {
    enum { SLOT_BYTES = 3, SLOT_SIZE, SLOT_ENCODING };
    typedef void *COM_CALL BytesMethod(Interface *);
    typedef size_t COM_CALL SizeMethod(Interface *);
    typedef Status COM_CALL EncodingMethod(Interface *, ComBool *, uint32_t *);
    Buffer buffer = {((BytesMethod *)blob->methods[SLOT_BYTES])(blob), ((SizeMethod *)blob->methods[SLOT_SIZE])(blob),
                     CODE_PAGE_UNKNOWN};
    Interface *encoded = interface_query(blob, &(Guid)ENCODED_BLOB_ID);
    ComBool is_known = false;
    if (encoded &&
        (((EncodingMethod *)encoded->methods[SLOT_ENCODING])(encoded, &is_known, &buffer.code_page) < 0 || !is_known))
        buffer.code_page = CODE_PAGE_UNKNOWN;
    interface_release(encoded);
    return buffer;
}

Text buffer_text(Arena *arena, Buffer buffer) {
    static const char mark[] = "\xFF\xFE\0";
    size_t unit = unit_size(buffer.code_page);
    Text text = {.arena = arena};
    /* The decoder goes by the mark. */
    if (unit > 1 && (buffer.size < unit || memcmp(buffer.bytes, mark, unit) != 0))
        text_append_bytes(&text, mark, unit);
    text_append_bytes(&text, buffer.bytes, buffer.size);
    text = decode_text(text);
    while (text.length && !text.bytes[text.length - 1])
        text.length--;
    text_append(&text, "");
    return text;
}

const char *narrow(Arena *arena, const wchar_t *text) {
    size_t length = 0;
    while (text[length])
        length++;
    return buffer_text(arena, (Buffer){text, length * sizeof *text, CODE_PAGE_WIDE}).bytes;
}

typedef struct Loading {
    Interface *heap;
    const wchar_t *path;
    uint32_t code_page;
    Blob *blob;
} Loading;

static Status read_into(int descriptor, Blob *blob) {
    for (size_t done = 0; blob && done < blob->buffer.size;) {
        ptrdiff_t count = disk_read(descriptor, (char *)(blob + 1) + done, blob->buffer.size - done);
        if (count == 0 || (count < 0 && errno != EINTR))
            return STATUS_FAILED;
        done += count < 0 ? 0 : (size_t)count;
    }
    return blob ? STATUS_OK : STATUS_OUT_OF_MEMORY;
}

static Status load(Context *context, void *data) {
    Loading *loading = data;
    DiskStatus file;
    int descriptor = disk_open(narrow(&context->arena, loading->path), &file);
    if (descriptor < 0)
        return errno == ENOENT || errno == ENOTDIR ? STATUS_NO_FILE : STATUS_FAILED;
    Status status = STATUS_FAILED;
    if (file.is_regular && file.size < UINT32_MAX) {
        loading->blob =
            create_with_bytes(&plain_class, loading->heap, (Buffer){NULL, file.size, loading->code_page}, 0);
        status = read_into(descriptor, loading->blob);
    }
    disk_close(descriptor);
    return status;
}

Status blob_load(Interface *heap, const wchar_t *path, uint32_t code_page, Interface **result) {
    if (!path || !result)
        return STATUS_NULL_POINTER;
    Loading loading = {heap, path, code_page, NULL};
    Status status = with_context(heap, load, &loading);
    if (status == STATUS_OK)
        return give_blob(loading.blob, result);
    interface_release(interface_of(loading.blob));
    *result = NULL;
    return status;
}

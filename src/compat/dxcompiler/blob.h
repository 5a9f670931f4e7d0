/* IDxcBlob and its kin, and the conversion of text. */
#ifndef COMPAT_DXCOMPILER_BLOB_H
#define COMPAT_DXCOMPILER_BLOB_H

#include "compat/dxcompiler/object.h"

enum {
    CODE_PAGE_UNKNOWN = 0,
    CODE_PAGE_UTF16 = 1200,
    CODE_PAGE_UTF32 = 12000,
    CODE_PAGE_UTF8 = 65001,
    CODE_PAGE_WIDE = sizeof(wchar_t) == 2 ? CODE_PAGE_UTF16 : CODE_PAGE_UTF32
};

/* DxcBuffer. */
typedef struct Buffer {
    const void *bytes;
    size_t size;
    uint32_t code_page;
} Buffer;

typedef struct Blob {
    Object object;
    Buffer buffer;
    Interface *parent; /* The blob that the bytes are part of, or NULL. */
    Interface *owner;  /* The IMalloc that they go back to, or NULL. */
} Blob;

/* Each gives NULL if memory is exhausted. Text that ends in a zero is an IDxcBlobUtf8 or an IDxcBlobWide too. */
Blob *blob_refer(Interface *heap, Buffer buffer);
Blob *blob_copy(Interface *heap, Buffer buffer);
Blob *blob_from_utf8(Interface *heap, const char *text, size_t length);
Blob *blob_widen(Interface *heap, const char *text, size_t length);

Status blob_load(Interface *heap, const wchar_t *path, uint32_t code_page, Interface **result);

/* Of anybody's blob. */
Buffer blob_buffer(Interface *blob);

/* As UTF-8, without a byte order mark or closing zeros. */
Text buffer_text(Arena *arena, Buffer buffer);
const char *narrow(Arena *arena, const wchar_t *text);

/* Gives a new blob to the caller. */
Status give_blob(Blob *blob, Interface **result);

#endif

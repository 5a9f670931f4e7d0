#include "base/digest.h"

void digest_add_bytes(Digest *digest, const void *bytes, size_t size) {
    const unsigned char *cursor = bytes;
    Digest state = *digest;
    uint64_t word;
    digest_add_word(&state, size);
    for (; size >= sizeof word; size -= sizeof word, cursor += sizeof word) {
        memcpy(&word, cursor, sizeof word);
        digest_add_word(&state, word);
    }
    for (word = 0; size; size--)
        word = word << 8 | *cursor++;
    digest_add_word(&state, word);
    *digest = state;
}

void digest_add_string(Digest *digest, const char *string) {
    digest_add_bytes(digest, string, strlen(string));
}

Digest digest_of(const void *bytes, size_t size) {
    Digest digest = {0};
    digest_add_bytes(&digest, bytes, size);
    return digest;
}

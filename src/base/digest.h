/* A hash that is wide enough to stand for its data. It guards against accidents, not against an adversary. */
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include "base/map.h"

/* Starts as all zero. */
typedef struct Digest {
    uint64_t low, high;
} Digest;

/* Each step is a bijection of the state, so a difference lasts unless one word cancels it in both halves. */
static inline void digest_add_word(Digest *digest, uint64_t word) {
    digest->low = hash_combine(digest->low + 1, word);
    digest->high = ((digest->high << 29 | digest->high >> 35) + word) * UINT64_C(0xC2B2AE3D27D4EB4F) + digest->low;
}

static inline void digest_add_digest(Digest *digest, Digest other) {
    digest_add_word(digest, other.low);
    digest_add_word(digest, other.high);
}

static inline bool digests_are_equal(Digest left, Digest right) {
    return left.low == right.low && left.high == right.high;
}

/* These add the length too. */
void digest_add_bytes(Digest *digest, const void *bytes, size_t size);
void digest_add_string(Digest *digest, const char *string);

Digest digest_of(const void *bytes, size_t size);

#endif

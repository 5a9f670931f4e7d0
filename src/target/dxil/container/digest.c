#include "target/dxil/container/digest.h"

#include "target/dxil/container/bytes.h"

enum { BLOCK_SIZE = 64 };

static const uint32_t sines[64] = {
    0xD76AA478, 0xE8C7B756, 0x242070DB, 0xC1BDCEEE, 0xF57C0FAF, 0x4787C62A, 0xA8304613, 0xFD469501,
    0x698098D8, 0x8B44F7AF, 0xFFFF5BB1, 0x895CD7BE, 0x6B901122, 0xFD987193, 0xA679438E, 0x49B40821,
    0xF61E2562, 0xC040B340, 0x265E5A51, 0xE9B6C7AA, 0xD62F105D, 0x02441453, 0xD8A1E681, 0xE7D3FBC8,
    0x21E1CDE6, 0xC33707D6, 0xF4D50D87, 0x455A14ED, 0xA9E3E905, 0xFCEFA3F8, 0x676F02D9, 0x8D2A4C8A,
    0xFFFA3942, 0x8771F681, 0x6D9D6122, 0xFDE5380C, 0xA4BEEA44, 0x4BDECFA9, 0xF6BB4B60, 0xBEBFBC70,
    0x289B7EC6, 0xEAA127FA, 0xD4EF3085, 0x04881D05, 0xD9D4D039, 0xE6DB99E5, 0x1FA27CF8, 0xC4AC5665,
    0xF4292244, 0x432AFF97, 0xAB9423A7, 0xFC93A039, 0x655B59C3, 0x8F0CCC92, 0xFFEFF47D, 0x85845DD1,
    0x6FA87E4F, 0xFE2CE6E0, 0xA3014314, 0x4E0811A1, 0xF7537E82, 0xBD3AF235, 0x2AD7D2BB, 0xEB86D391};

static inline uint32_t advance(uint32_t base, uint32_t sum, int shift) {
    return base + (sum << shift | sum >> (32 - shift));
}

/* Four steps at a time, so that the four words need not change places. */
#define ROUND(round, mix, first, stride, shift_a, shift_d, shift_c, shift_b)                                   \
    _Pragma("GCC unroll 4") for (int i = (round)*16; i < (round)*16 + 16; i += 4) {                            \
        a = advance(b, a + mix(b, c, d) + sines[i] + words[((first) + (stride)*i) & 15], shift_a);             \
        d = advance(a, d + mix(a, b, c) + sines[i + 1] + words[((first) + (stride) * (i + 1)) & 15], shift_d); \
        c = advance(d, c + mix(d, a, b) + sines[i + 2] + words[((first) + (stride) * (i + 2)) & 15], shift_c); \
        b = advance(c, b + mix(c, d, a) + sines[i + 3] + words[((first) + (stride) * (i + 3)) & 15], shift_b); \
    }
#define CHOOSE(x, y, z) ((z) ^ ((x) & ((y) ^ (z))))
#define CHOOSE_BY_LAST(x, y, z) CHOOSE(z, x, y)
#define PARITY(x, y, z) ((x) ^ (y) ^ (z))
#define SKEW(x, y, z) ((y) ^ ((x) | ~(z)))

static void absorb(uint32_t *state, const uint8_t *block) {
    uint32_t words[16], a = state[0], b = state[1], c = state[2], d = state[3];
    for (size_t i = 0; i < 16; i++)
        words[i] = load_word(block + 4 * i);
    ROUND(0, CHOOSE, 0, 1, 7, 12, 17, 22)
    ROUND(1, CHOOSE_BY_LAST, 1, 5, 5, 9, 14, 20)
    ROUND(2, PARITY, 5, 3, 4, 11, 16, 23)
    ROUND(3, SKEW, 0, 7, 6, 10, 15, 21)
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
}

static void hash(const uint8_t *bytes, uint32_t size, bool is_for_signing, uint8_t *digest) {
    uint32_t state[4] = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
    uint32_t rest = size % BLOCK_SIZE;
    for (uint32_t at = 0; at < size - rest; at += BLOCK_SIZE)
        absorb(state, bytes + at);
    uint8_t ending[2 * BLOCK_SIZE] = {0};
    uint8_t *last = rest < BLOCK_SIZE - 8 ? ending : ending + BLOCK_SIZE;
    uint8_t *tail = is_for_signing && last == ending ? ending + 4 : ending;
    memcpy(tail, bytes + size - rest, rest);
    tail[rest] = 0x80;
    store_word(is_for_signing ? last : last + BLOCK_SIZE - 8, size << 3);
    store_word(last + BLOCK_SIZE - 4, is_for_signing ? size << 1 | 1 : size >> 29);
    for (const uint8_t *block = ending; block <= last; block += BLOCK_SIZE)
        absorb(state, block);
    for (size_t i = 0; i < 4; i++)
        store_word(digest + 4 * i, state[i]);
}

void dxil_md5(const void *bytes, uint32_t size, void *digest) {
    hash(bytes, size, false, digest);
}

void dxil_signing_hash(const void *bytes, uint32_t size, void *digest) {
    hash(bytes, size, true, digest);
}

#include "front/wgsl/syntax/unicode.h"

#include "base/arena.h"

static const uint32_t runs[] = {
#include "front/wgsl/syntax/identifier_ranges.h"
};

CodePoint wgsl_decode(const char *text) {
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    uint8_t lead = (uint8_t)text[0];
    if (lead < 0xC0 || lead >= 0xF8)
        return (CodePoint){0};
    uint32_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4, code = lead & (0x7Fu >> length);
    for (uint32_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xC0) != 0x80)
            return (CodePoint){0};
        code = code << 6 | ((uint8_t)text[i] & 0x3F);
    }
    return code < least[length] ? (CodePoint){0} : (CodePoint){code, length};
}

IdentifierClass wgsl_identifier_class(uint32_t code) {
    size_t first = 0, end = COUNT_OF(runs);
    while (end - first > 1) {
        size_t middle = (first + end) / 2;
        *(runs[middle] >> 2 <= code ? &first : &end) = middle;
    }
    return runs[first] & 3;
}

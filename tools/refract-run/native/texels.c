#include "native/texels.h"

#include "num/number.h"

static const Format *bits_of(ScalarKind scalar) {
    uint32_t bits = scalar_bits(scalar);
    return &formats[bits == 8 ? DATA_HEX8 : bits == 16 ? DATA_HEX16 : bits == 32 ? DATA_HEX32 : DATA_HEX64];
}

void convert_texels(Texels to, Texels from, size_t count, bool fills) {
    /* As on other devices, 64-bit channels may be seen as pairs of words. */
    if (texel_size(to) == texel_size(from) && (scalar_bits(to.scalar) == 64 || scalar_bits(from.scalar) == 64)) {
        memcpy(to.bytes, from.bytes, count * texel_size(to));
        return;
    }
    for (size_t texel = 0; texel < count; texel++) {
        for (uint32_t channel = 0; channel < to.channels && (fills || channel < from.channels); channel++) {
            Number value = number_from_double(to.scalar, channel == 3);
            if (channel < from.channels) {
                value = format_load(bits_of(from.scalar), from.bytes, texel * from.channels + channel);
                if (scalar_bits(to.scalar) != scalar_bits(from.scalar))
                    value = number_convert(from.scalar, to.scalar, number_from_bits(from.scalar, value));
            }
            format_store(bits_of(to.scalar), to.bytes, texel * to.channels + channel, value);
        }
    }
}

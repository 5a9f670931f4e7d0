/* The names that WGSL has a meaning for. */
#include "base/word_list.h"
#include "target/wgsl/writer.h"

const char wgsl_keywords[] = "alias break case const const_assert continue continuing default diagnostic discard else "
                             "enable false fn for if let loop override requires return struct switch true var while";

bool wgsl_is_predeclared(const char *word) {
    static const char words[] =
        " array atomic bool f16 f32 i32 u32 ptr sampler sampler_comparison function private workgroup uniform"
        " storage immediate read write read_write abs acos all any arrayLength asin atan atan2 bitcast ceil clamp"
        " cos cosh countOneBits cross determinant distance dot dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine exp"
        " exp2 extractBits faceForward firstLeadingBit firstTrailingBit floor fma fract inverseSqrt length log log2"
        " max min mix normalize pack2x16float pow reflect refract reverseBits round saturate select sign sin sinh"
        " smoothstep sqrt step tan tanh transpose trunc unpack2x16float storageBarrier workgroupBarrier"
        " workgroupUniformLoad quadBroadcast from_bits uniform_word uniform_slot ";
    /* Each is a stem, and the endings that it takes. A name that only starts like one of those gives way too. */
    static const char *const families[][2] = {
        {"vec", "2 3 4"},
        {"mat", "2x 3x 4x"},
        {"texture",
         "_1d _2d _3d _cube _depth_ _multisampled_ _storage_ Barrier Dimensions Gather Load NumL NumS Sample Store"},
        {"atomic", "Add And Compare Exchange Load Max Min Or Store Xor"},
        {"subgroup", "A B E M O Shuffle Xor"},
        {"quad", "Swap"},
        {"r", "8 16 32 g8 g11 g16 g32 gb10 gba8 gba16 gba32"},
        {"bgra", "8"}};
    const char *suffix = strrchr(word, '_');
    if (suffix && is_digit(suffix[1]) && suffix[2] != 'd') /* What the printer adds to a name that is taken. */
        return false;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        const char *rest = after_prefix(word, families[i][0]);
        for (const char *ending = families[i][1]; rest && *ending; ending += *ending == ' ') {
            size_t length = strcspn(ending, " ");
            if (strncmp(rest, ending, length) == 0)
                return true;
            ending += length;
        }
    }
    return is_in_word_list(words, word);
}

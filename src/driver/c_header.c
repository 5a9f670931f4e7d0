#include "driver/c_header.h"

static bool is_letter(char character) {
    return character == '_' || (to_lower(character) >= 'a' && to_lower(character) <= 'z');
}

bool c_header_takes_name(const char *name) {
    if (!is_letter(*name))
        return false;
    while (is_letter(*name) || is_digit(*name))
        name++;
    return !*name || (after_prefix(name, "::") && c_header_takes_name(name + 2));
}

void c_header_print(Text *text, const char *name, const void *bytes, size_t size) {
    enum { BYTES_IN_A_LINE = 16 };
    static const char digits[] = "0123456789abcdef";
    text_format(text, "const unsigned char %s[] = {", name);
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = ((const uint8_t *)bytes)[i];
        if (i % BYTES_IN_A_LINE == 0)
            text_append(text, "\n ");
        text_append_bytes(text, (const char[]){' ', '0', 'x', digits[byte >> 4], digits[byte & 15], ','}, 6);
    }
    text_append(text, "\n};\n");
}

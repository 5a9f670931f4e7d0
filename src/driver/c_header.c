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

static void print_string(Text *text, const uint8_t *bytes, size_t size) {
    text_append(text, "\n    \"");
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\n')
            text_append(text, "\\n\"\n    \"");
        else if (bytes[i] < ' ' || bytes[i] > '~' || strchr("\"\\?", bytes[i]))
            text_format(text, "\\%03o", bytes[i]);
        else
            text_append_character(text, (char)bytes[i]);
    }
    text_append_character(text, '"');
}

/* Little-endian, with zeros after the last byte. */
static void print_elements(Text *text, const uint8_t *bytes, size_t size, uint32_t element_size) {
    enum { BYTES_IN_A_LINE = 16 };
    text_append(text, " {");
    for (size_t start = 0; start < size; start += element_size) {
        text_append(text, start % BYTES_IN_A_LINE ? " 0x" : "\n    0x");
        for (size_t i = start + element_size; i-- > start;)
            text_format(text, "%02x", i < size ? bytes[i] : 0);
        text_append_character(text, ',');
    }
    text_append(text, "\n}");
}

void c_header_embed(Text *text, const char *name, const void *bytes, size_t size, uint32_t element_size) {
    if (element_size > 1)
        text_format(text, "const uint%u_t %s[] =", 8 * element_size, name);
    else
        text_format(text, "const %schar %s[] =", element_size ? "unsigned " : "", name);
    if (element_size)
        print_elements(text, bytes, size, element_size);
    else
        print_string(text, bytes, size);
    text_format(text, ";\n\nconst size_t %s_sizeInBytes = %llu;\n", name, (unsigned long long)size);
}

#include "target/c/helper.h"
#include "target/c/program.h"

typedef struct Instance {
    const char *name;
    ScalarKind scalar;
    const char *operation; /* With the scalar's name after it. */
} Instance;

static unsigned kind_bit(ScalarKind scalar) {
    return scalar == SCALAR_F16 ? FOR_HALF : 1u << scalar_info[scalar].class;
}

static bool matches(const CHelper *helper, Instance *instance) {
    const char *rest = after_prefix(instance->name, helper->name);
    if (!rest || !helper->kinds)
        return rest && !*rest;
    const char *suffix = strrchr(rest, '_');
    if (!suffix || (suffix == rest) == (rest[-1] == '_'))
        return false;
    instance->operation = rest;
    for (instance->scalar = 0; instance->scalar < SCALAR_COUNT; instance->scalar++)
        if (strcmp(scalar_info[instance->scalar].name, suffix + 1) == 0)
            return helper->kinds & kind_bit(instance->scalar);
    return false;
}

static void append_variable(Text *text, char letter, const Instance *instance) {
    ScalarKind scalar = instance->scalar;
    uint32_t bits = scalar_bits(scalar);
    switch (letter) {
    case 'N': text_append(text, instance->name); break;
    case 'T': text_append(text, c_scalar_name(scalar)); break;
    case 'S': text_append(text, c_suffix(scalar)); break;
    case 'B': text_format(text, "%u", bits); break;
    case 'W': text_format(text, "uint%u_t", bits); break;
    case 'U': text_format(text, "uint%u_t", bits < 32 ? 32 : bits); break;
    case 'f': text_append(text, bits == 64 ? "" : "f"); break;
    case 'C': text_format(text, "cpu_%s", instance->operation); break;
    default: text_format(text, scalar == SCALAR_F16 ? "cpu_round_half" : "(%s)", c_scalar_name(scalar)); break;
    }
}

static void define(Printer *printer, const CHelper *helper, const Instance *instance) {
    Text text = {.arena = printer->arena};
    for (const char *next = helper->text; *next; next++) {
        if (*next == '$')
            append_variable(&text, *++next, instance);
        else
            text_append_character(&text, *next);
    }
    c_define_helpers(printer, text_string(&text));
    printer_define(printer, "%s", text_string(&text));
}

/* A name that is in no table is defined elsewhere, or only stands in a string. */
static void define_named(Printer *printer, const char *name) {
    static const CHelper *const tables[] = {c_number_helpers, c_runtime_helpers, c_texture_helpers};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const CHelper *helper = tables[i]; helper->name; helper++) {
            Instance instance = {.name = name};
            if (matches(helper, &instance)) {
                define(printer, helper, &instance);
                return;
            }
        }
    }
}

static bool is_in_word(char character) {
    char letter = to_lower(character);
    return is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z');
}

void c_define_helpers(Printer *printer, const char *text) {
    while (*text) {
        const char *word = text;
        while (is_in_word(*text))
            text++;
        if (text == word) {
            text++;
        } else if (after_prefix_ignoring_case(word, "cpu")) {
            const char *name = name_intern(&printer->module->context->names, word, (size_t)(text - word))->text;
            if (printer_is_new(printer, name))
                define_named(printer, name);
        }
    }
}

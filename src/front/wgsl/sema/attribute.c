/* The arguments of attributes, and diagnostic filters. */
#include "front/wgsl/sema/checker.h"

enum { GREATEST_OVERRIDE_ID = 65535 };

/* The index of the word in the list, which ends in NULL; or -1. */
static int find_word(const char *const *list, const Name *word) {
    for (int i = 0; list[i]; i++)
        if (strcmp(list[i], word->text) == 0)
            return i;
    return -1;
}

static int expect_word(Checker *checker, const Attribute *attribute, int index, const char *const *list) {
    int found = find_word(list, attribute->words[index]);
    if (found < 0)
        REFUSE(checker, attribute->location, "'%s' cannot take '%s' here", wgsl_attribute_name(attribute->kind),
               attribute->words[index]->text);
    return found;
}

void wgsl_apply_filters(Checker *checker, const Attribute *first, bool are_directives) {
    static const char *const severities[] = {"error", "warning", "info", "off", NULL};
    static const char *const rules[] = {"derivative_uniformity", "subgroup_uniformity",
                                        "chromium.subgroup_matrix_uniformity", NULL};
    Map seen = {0};
    LIST_EACH (const Attribute, filter, first) {
        if (filter->kind != ATTRIBUTE_DIAGNOSTIC)
            continue;
        const Name *name = filter->words[1], *earlier = map_get(&seen, (uintptr_t)name);
        int severity = expect_word(checker, filter, 0, severities), rule = find_word(rules, name);
        if (earlier && (earlier != filter->words[0] || !are_directives))
            REFUSE(checker, filter->location, "'%s' already has a filter here", name->text);
        map_put(checker->arena, &seen, (uintptr_t)name, filter->words[0]);
        if (rule >= 0)
            checker->filters.severities[rule] = (uint8_t)severity;
        else if (!strchr(name->text, '.'))
            report_warning(checker->context, WARNING_UNKNOWN_ATTRIBUTES, filter->location,
                           "unknown diagnostic rule '%s'", name->text);
    }
}

static uint32_t read_interpolation(Checker *checker, const Attribute *attribute) {
    static const char *const types[] = {"perspective", "linear", "flat", NULL};
    static const char *const samplings[] = {"center", "centroid", "sample", NULL}, *const vertices[] = {"first",
                                                                                                        "either", NULL};
    static const uint8_t type_bits[] = {0, INTERPOLATE_NO_PERSPECTIVE, INTERPOLATE_FLAT};
    static const uint8_t sampling_bits[] = {0, INTERPOLATE_CENTROID, INTERPOLATE_SAMPLE};
    uint32_t type = type_bits[expect_word(checker, attribute, 0, types)];
    int sampling =
        attribute->words[1] ? expect_word(checker, attribute, 1, type == INTERPOLATE_FLAT ? vertices : samplings) : 0;
    return type == INTERPOLATE_FLAT ? type : type | sampling_bits[sampling];
}

static uint32_t read_builtin(Checker *checker, const Attribute *attribute) {
    static const char *const depth_modes[] = {"less", "greater", NULL}, *const no_modes[] = {NULL};
    const char *name = attribute->words[0]->text;
    uint32_t value = 0;
    while (strcmp(wgsl_builtin_values[value].name, name) != 0)
        if (++value == VALUE_COUNT)
            REFUSE(checker, attribute->location, "unknown built-in value '%s'", name);
    wgsl_require_extension(checker, wgsl_builtin_values[value].extension, attribute->location, name);
    if (attribute->words[1])
        expect_word(checker, attribute, 1, value == VALUE_FRAGMENT_DEPTH ? depth_modes : no_modes);
    return value;
}

static bool is_power_of_two(Number number) {
    return number && !(number & (number - 1));
}

static uint32_t read_number(Checker *checker, const Attribute *attribute) {
    Expression *argument = attribute->arguments->operands[0];
    const char *name = wgsl_attribute_name(attribute->kind);
    wgsl_check_integer(checker, argument, PHASE_CONSTANT, "the argument of an attribute");
    int64_t number = (int64_t)argument->value.number;
    uint32_t greatest = attribute->kind == ATTRIBUTE_ID             ? GREATEST_OVERRIDE_ID
                        : attribute->kind == ATTRIBUTE_BLEND_SOURCE ? 1
                                                                    : UINT32_MAX;
    if (number < 0 || number > greatest)
        REFUSE(checker, argument->location, number < 0 ? "'@%s' cannot be negative" : "'@%s' is at most %u", name,
               greatest);
    if (attribute->kind == ATTRIBUTE_ALIGN && !is_power_of_two((Number)number))
        REFUSE(checker, argument->location, "'@align' must be a power of two");
    return (uint32_t)number;
}

void wgsl_check_group_size(Checker *checker, const Attribute *attribute) {
    bool is_subgroup = attribute->kind == ATTRIBUTE_SUBGROUP_SIZE;
    for (uint32_t i = 0; i < attribute->arguments->count; i++) {
        const Expression *size = attribute->arguments->operands[i];
        if (is_constant(size) &&
            ((int64_t)size->value.number <= 0 || (is_subgroup && !is_power_of_two(size->value.number))))
            REFUSE(checker, size->location, "'@%s' must be %s", wgsl_attribute_name(attribute->kind),
                   is_subgroup ? "a power of two" : "at least 1");
    }
}

static void read_group_size(Checker *checker, const Attribute *attribute) {
    const Expression *list = attribute->arguments;
    ScalarKind scalar = SCALAR_I32;
    for (uint32_t i = 0; i < list->count; i++) {
        const Type *type = wgsl_check_value(checker, list->operands[i]);
        if (!is_integer_scalar(type) || list->operands[i]->phase == PHASE_RUN_TIME)
            REFUSE(checker, list->operands[i]->location, "'@%s' takes integers that are constants or overrides",
                   wgsl_attribute_name(attribute->kind));
        scalar = is_abstract(type->scalar) ? scalar : type->scalar;
    }
    for (uint32_t i = 0; i < list->count; i++)
        wgsl_convert_scalars(checker, list->operands[i], scalar);
    wgsl_check_group_size(checker, attribute);
}

static void read_arguments(Checker *checker, Attribute *attribute) {
    Extension needed = attribute->kind == ATTRIBUTE_BLEND_SOURCE    ? EXTENSION_DUAL_SOURCE_BLENDING
                       : attribute->kind == ATTRIBUTE_SUBGROUP_SIZE ? EXTENSION_SUBGROUP_SIZE_CONTROL
                                                                    : 0;
    wgsl_require_extension(checker, needed, attribute->location, wgsl_attribute_name(attribute->kind));
    if (attribute->kind == ATTRIBUTE_BUILTIN)
        attribute->number = read_builtin(checker, attribute);
    else if (attribute->kind == ATTRIBUTE_INTERPOLATE)
        attribute->number = read_interpolation(checker, attribute);
    else if (attribute->kind == ATTRIBUTE_WORKGROUP_SIZE || attribute->kind == ATTRIBUTE_SUBGROUP_SIZE)
        read_group_size(checker, attribute);
    else if (attribute->arguments)
        attribute->number = read_number(checker, attribute);
}

uint32_t wgsl_check_attributes(Checker *checker, Attribute *first, uint32_t allowed, const char *subject) {
    uint32_t seen = 0;
    LIST_EACH (Attribute, attribute, first) {
        const char *name = wgsl_attribute_name(attribute->kind);
        uint32_t bit = 1u << attribute->kind;
        if (!(allowed & bit))
            REFUSE(checker, attribute->location, "'@%s' does not apply to %s", name, subject);
        if (seen & bit & ~ATTRIBUTE(DIAGNOSTIC))
            REFUSE(checker, attribute->location, "'@%s' is given twice", name);
        seen |= bit;
        read_arguments(checker, attribute);
    }
    if (seen & ATTRIBUTE(DIAGNOSTIC))
        wgsl_apply_filters(checker, first, false);
    return seen;
}

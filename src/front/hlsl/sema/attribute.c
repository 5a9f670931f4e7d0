/* Attributes: their names, places and arguments. */
#include "front/hlsl/sema/checker.h"
#include "front/hlsl/sema/rules.h"
#include "front/hlsl/sema/slang/parameters.h"
#include "front/hlsl/sema/vulkan.h"

static const struct {
    const char *name;
    unsigned places;
    const char *arguments;
} rows[ATTRIBUTE_COUNT] = {
#define ATTRIBUTE(identifier, name, places, arguments) {name, places, arguments},
#include "front/hlsl/sema/attributes.def"
#undef ATTRIBUTE
};

const char *attribute_name(AttributeKind kind) {
    return rows[kind].name;
}

static AttributeKind attribute_named(const char *name) {
    AttributeKind kind = 0;
    while (kind < ATTRIBUTE_COUNT &&
           (to_lower(*rows[kind].name) != to_lower(*name) || !equal_ignoring_case(rows[kind].name, name)))
        kind++;
    return kind;
}

/* Slang's other spellings of attributes and stages. */
static const char *usual_name(const Checker *checker, const char *name) {
    static const char *const aliases[][2] = {
        {"vk::specialization_constant", "SpecializationConstant"},
        {"vk::shader_record", "vk::shader_record_ext"},
        {"shader_record", "vk::shader_record_ext"},
        {"fragment", "pixel"},
        {"task", "amplification"},
        {"vk::shaderRecordNV", "vk::shader_record_ext"},
        {"vk::shaderRecordEXT", "vk::shader_record_ext"},
        {"push_constant", "vk::push_constant"},
        {"format", "vk::image_format"},
        {"gl::binding", "vk::binding"},
    };
    for (size_t i = 0; is_slang(checker) && i < COUNT_OF(aliases); i++)
        if (strcmp(aliases[i][0], name) == 0)
            return aliases[i][1];
    return name;
}

/* Lowering trusts what these two say of a declaration, so only the prelude has them. */
static AttributeKind written_kind(const Checker *checker, const Syntax *syntax) {
    AttributeKind kind = attribute_named(usual_name(checker, syntax->name->text));
    bool is_private = kind == ATTRIBUTE_VECTOR_LIKE || kind == ATTRIBUTE_GROUP_SIZE;
    bool is_prelude = checker->slang && checker->at.scope->module == checker->slang->prelude->module;
    return is_private && !is_prelude ? ATTRIBUTE_COUNT : kind;
}

static bool check_argument(Checker *checker, Attribute *attribute, const Syntax *argument, char letter) {
    const char *name = rows[attribute->kind].name;
    if (letter == 's') {
        bool is_stage = attribute->kind == ATTRIBUTE_SHADER && argument->kind == SYNTAX_STRING;
        attribute->text = is_stage ? intern(checker, usual_name(checker, argument->name->text)) : argument->name;
        if (argument->kind != SYNTAX_STRING)
            report_error(checker->context, argument->location, "the attribute '%s' takes a string", name);
        return argument->kind == SYNTAX_STRING;
    }
    Number number;
    if (!check_constant(checker, argument, type_scalar(checker->types, COMPONENT_DOUBLE), &number))
        return false;
    if (letter == 'f') {
        attribute->real = (float)number_to_double(SCALAR_F64, number);
        return true;
    }
    number = number_convert(SCALAR_F64, SCALAR_I64, number);
    if (letter == 'u') {
        attribute->numbers[attribute->count] = (uint32_t)number;
        return true;
    }
    if (number > INT32_MAX && attribute->kind < ATTRIBUTE_BINDING)
        report_warning(checker->context, WARNING_IGNORED_ATTRIBUTES, argument->location,
                       "this argument of '%s' is out of range; the attribute is ignored", name);
    else if (number > INT32_MAX)
        report_error(checker->context, argument->location, "this argument of '%s' is out of range", name);
    attribute->numbers[attribute->count] = (uint32_t)number;
    return number <= INT32_MAX;
}

static bool check_arguments(Checker *checker, Attribute *attribute, const Syntax *argument) {
    const char *name = rows[attribute->kind].name, *letter = rows[attribute->kind].arguments;
    bool may_end = false;
    if (attribute->kind == ATTRIBUTE_NUMTHREADS && is_slang(checker)) {
        letter = "i|ii";
        attribute->numbers[1] = attribute->numbers[2] = 1;
    }
    for (; *letter != '*'; letter++, attribute->count++, argument = argument->next) {
        if (*letter == '|') {
            may_end = true;
            letter++;
        }
        if (!argument && (may_end || !*letter))
            break;
        if (!argument || !*letter) {
            report_error(checker->context, attribute->location, "too %s arguments for the attribute '%s'",
                         argument ? "many" : "few", name);
            return false;
        }
        if (!check_argument(checker, attribute, argument, *letter))
            return false;
    }
    return true;
}

static bool check_stage(Checker *checker, const Attribute *attribute, const Attribute *others,
                        const Attribute *inherited) {
    if (stage_named(attribute->text->text) == STAGE_NONE) {
        report_warning(checker->context, WARNING_IGNORED_ATTRIBUTES, attribute->location,
                       "unknown shader stage '%s'; the attribute is ignored", attribute->text->text);
        return false;
    }
    const Attribute *other = find_attribute(others, ATTRIBUTE_SHADER);
    if (other && other->text != attribute->text) {
        /* As in DXC, the fault is the first one's on one declaration, and otherwise the later declaration's. */
        bool is_inherited = other == find_attribute(inherited, ATTRIBUTE_SHADER);
        const Attribute *faulty = is_inherited ? attribute : other, *noted = is_inherited ? other : attribute;
        report_error(checker->context, faulty->location, "the shader stage '%s' conflicts with '%s'",
                     faulty->text->text, noted->text->text);
        report_note(checker->context, noted->location, "the other stage is given here");
    }
    return !other;
}

static bool check_wave_size(Checker *checker, const Attribute *attribute, const Attribute *others) {
    const uint32_t *sizes = attribute->numbers;
    const Attribute *other = find_attribute(others, ATTRIBUTE_WAVE_SIZE);
    const char *fault = NULL;
    if (other && memcmp(other->numbers, sizes, sizeof other->numbers) != 0)
        report_error(checker->context, other->location, "this WaveSize conflicts with a later one");
    if (attribute->count > 1 &&
        (sizes[0] > sizes[1] || (attribute->count > 2 && (sizes[2] < sizes[0] || sizes[2] > sizes[1]))))
        fault = "WaveSize takes the least size, the greatest, and a preferred one between them";
    for (uint32_t i = 0; i < attribute->count; i++)
        if (sizes[i] < 4 || sizes[i] > 128 || sizes[i] & (sizes[i] - 1))
            fault = "a wave's size is a power of two from 4 to 128";
    if (fault)
        report_error(checker->context, attribute->location, "%s", fault);
    return !fault;
}

static void report_unknown(Checker *checker, const Syntax *syntax) {
    const char *name = syntax->name->text;
    /* Each vk:: attribute changes the output, so passing over one would give wrong code. */
    if (after_prefix(name, "vk::") && target_reads_vulkan_attributes(checker->options->target))
        report_error(checker->context, syntax->location, "the attribute '%s' is not supported", name);
    else
        report_warning(checker->context, WARNING_UNKNOWN_ATTRIBUTES, syntax->location,
                       "unknown attribute '%s' is ignored", name);
}

static bool is_only_for_vulkan(AttributeKind kind) {
    return kind >= ATTRIBUTE_CAPABILITY && kind <= ATTRIBUTE_ALIASED_POINTER;
}

/* Shaders that serve both APIs count on DXC passing over these for Direct3D. */
static bool suits_target(Checker *checker, const Syntax *syntax, AttributeKind kind) {
    if (!is_only_for_vulkan(kind))
        return true;
    if (!target_is_direct3d(checker->options->target) || is_slang(checker) || kind == ATTRIBUTE_INSTRUCTION)
        return require_vulkan(checker, syntax->name->text, syntax->location);
    report_warning(checker->context, WARNING_IGNORED_ATTRIBUTES, syntax->location,
                   "the attribute '%s' is only for SPIR-V and is ignored", syntax->name->text);
    return false;
}

static void report_misplaced(Checker *checker, const Syntax *syntax, AttributeKind kind, AttributePlace place) {
    const char *name = syntax->name->text;
    bool is_vulkan = after_prefix(name, "vk::") && target_reads_vulkan_attributes(checker->options->target);
    bool is_on_variable = place & (ON_GLOBAL | ON_LOCAL | ON_FIELD | ON_PARAMETER);
    if (is_vulkan && !is_slang(checker) && kind >= ATTRIBUTE_BINDING && kind <= ATTRIBUTE_INPUT_ATTACHMENT)
        report_error(checker->context, syntax->location, "the attribute '%s' applies only to a global", name);
    else if (is_only_for_vulkan(kind))
        report_error(checker->context, syntax->location, "the attribute '%s' is not supported here", name);
    else if (is_on_variable && follows_hlsl_rules(checker) && (is_vulkan || kind <= ATTRIBUTE_EARLY_DEPTH_STENCIL))
        FORBID(checker, syntax->location, "the attribute '%s' does not apply here", name);
    else
        report_warning(checker->context, WARNING_IGNORED_ATTRIBUTES, syntax->location,
                       "the attribute '%s' does not apply here and is ignored", name);
}

const Attribute *check_written_attributes(Checker *checker, const Syntax *first, AttributePlace place,
                                          const Attribute *earlier) {
    const Attribute *inherited = earlier;
    LIST_EACH (const Syntax, syntax, first) {
        Attribute attribute = {.next = earlier,
                               .kind = written_kind(checker, syntax),
                               .location = syntax->location,
                               .arguments = syntax->arguments};
        if (attribute.kind == ATTRIBUTE_COUNT && is_slang(checker) &&
            check_user_attribute(checker, syntax, &attribute)) {
            earlier = arena_copy(checker->arena, &attribute, sizeof attribute);
            continue;
        }
        if (attribute.kind == ATTRIBUTE_COUNT) {
            report_unknown(checker, syntax);
            continue;
        }
        if (!suits_target(checker, syntax, attribute.kind) || !check_arguments(checker, &attribute, syntax->arguments))
            continue;
        bool is_internal = place == ON_METHOD && attribute.kind != ATTRIBUTE_SHADER;
        bool is_misplaced = !(rows[attribute.kind].places & (is_internal ? ON_FUNCTION : place));
        if (is_misplaced)
            report_misplaced(checker, syntax, attribute.kind, place);
        else if (attribute.kind == ATTRIBUTE_WAVE_SIZE
                     ? check_wave_size(checker, &attribute, earlier)
                     : attribute.kind != ATTRIBUTE_SHADER || check_stage(checker, &attribute, earlier, inherited))
            earlier = arena_copy(checker->arena, &attribute, sizeof attribute);
    }
    if (place == ON_LOOP && find_attribute(earlier, ATTRIBUTE_LOOP) && find_attribute(earlier, ATTRIBUTE_UNROLL) &&
        follows_hlsl_rules(checker))
        FORBID(checker, earlier->location, "a loop cannot have both 'loop' and 'unroll'");
    return earlier;
}

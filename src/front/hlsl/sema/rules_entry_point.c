/* What each stage asks of its function. As in DXC, it holds for every marked function, compiled or not. */
#include "front/hlsl/sema/rules.h"

enum { MOST_THREADS = 1024, MOST_CONTROL_POINTS = 32, MOST_TARGETS = 8 };

static const struct {
    AttributeKind kind;
    uint32_t stages;
} required_attributes[] = {
    {ATTRIBUTE_NUMTHREADS, STAGE_BIT(STAGE_COMPUTE) | STAGE_BIT(STAGE_MESH) | STAGE_BIT(STAGE_AMPLIFICATION)},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, STAGE_BIT(STAGE_HULL) | STAGE_BIT(STAGE_MESH)},
    {ATTRIBUTE_OUTPUT_CONTROL_POINTS, STAGE_BIT(STAGE_HULL)},
    {ATTRIBUTE_PATCH_FUNCTION, STAGE_BIT(STAGE_HULL)},
    {ATTRIBUTE_MAXIMUM_VERTICES, STAGE_BIT(STAGE_GEOMETRY)},
};

static bool is_named_entry_point(const Checker *checker, const Symbol *function) {
    const char *entry = checker->options->entry, *name = function->name->text;
    return entry && *entry == *name && function->owner == checker->global_scope && strcmp(entry, name) == 0;
}

bool is_compiled_entry_point(const Checker *checker, const Symbol *function) {
    return !checker->options->entry || is_named_entry_point(checker, function);
}

Stage entry_point_stage(const Checker *checker, const Symbol *function) {
    const Attribute *mark = find_attribute(function->attributes, ATTRIBUTE_SHADER);
    if (checker->options->stage && is_named_entry_point(checker, function))
        return checker->options->stage;
    return mark ? stage_named(mark->text->text) : STAGE_NONE;
}

void vet_carried_type(Checker *checker, const Type *type, Location location, const char *what) {
    if (type->kind == TYPE_ERROR)
        return;
    if (type->kind != TYPE_STRUCT || type->holds_object)
        FORBID(checker, location, "%s must be a struct of numbers, not '%s'", what, name_of(checker, type));
}

void vet_ray_payload(Checker *checker, const Type *type, Location location) {
    if (has_payload_qualifiers(checker) && type->kind == TYPE_STRUCT && type->symbol->declaration &&
        !find_attribute(type->symbol->attributes, ATTRIBUTE_RAY_PAYLOAD))
        FORBID(checker, location,
               "'%s' needs [raypayload] to be a payload, unless -disable-payload-qualifiers is given",
               name_of(checker, type));
}

static void vet_group_size(Checker *checker, const Symbol *function, const Attribute *size) {
    const uint32_t *sides = size->numbers;
    if (!sides[0] || !sides[1] || !sides[2])
        report_error(checker->context, function->location, "a thread group cannot be empty");
    else if ((uint64_t)sides[0] * sides[1] > MOST_THREADS / sides[2])
        FORBID(checker, function->location, "a thread group has at most %d threads", MOST_THREADS);
}

static void vet_wave_size(Checker *checker, const Attribute *size, Stage stage, bool is_compiled) {
    uint32_t minor = size->count > 1 ? 8 : 6;
    if (stage != STAGE_COMPUTE && stage != STAGE_NODE)
        FORBID(checker, size->location, "a %s shader cannot have a WaveSize", stage_name(stage));
    else if (is_compiled && checker->options->target == TARGET_SPIRV &&
             checker->options->shader_model < SHADER_MODEL(6, minor))
        FORBID(checker, size->location, "this WaveSize needs shader model 6.%u", minor);
    else if (size->count > 1 && size->numbers[0] == size->numbers[1])
        FORBID(checker, size->location, "a range of wave sizes must hold more than one");
}

static void vet_attribute(Checker *checker, const Symbol *function, const Attribute *attribute, Stage stage,
                          bool is_compiled) {
    Location location = attribute->location;
    if (attribute->kind == ATTRIBUTE_SHADER && stage_named(attribute->text->text) != stage)
        FORBID(checker, location, "'%s' is marked as a %s shader, and the profile is for a %s shader",
               function->name->text, attribute->text->text, stage_name(stage));
    else if (attribute->kind == ATTRIBUTE_NUMTHREADS && is_compiled && stage_has_thread_groups(stage))
        vet_group_size(checker, function, attribute);
    else if (attribute->kind == ATTRIBUTE_WAVE_SIZE)
        vet_wave_size(checker, attribute, stage, is_compiled);
    else if (attribute->kind == ATTRIBUTE_GROUP_SHARED_LIMIT && !stage_has_thread_groups(stage))
        FORBID(checker, location, "a %s shader has no groupshared memory to limit", stage_name(stage));
    else if (attribute->kind == ATTRIBUTE_OUTPUT_CONTROL_POINTS && attribute->numbers[0] - 1 >= MOST_CONTROL_POINTS)
        FORBID(checker, location, "a patch has from 1 to %d control points", MOST_CONTROL_POINTS);
}

static void vet_attributes(Checker *checker, const Symbol *function, Stage stage, bool is_compiled) {
    LIST_EACH (const Attribute, attribute, function->attributes)
        vet_attribute(checker, function, attribute, stage, is_compiled);
    for (size_t i = 0; is_compiled && i < COUNT_OF(required_attributes); i++) {
        AttributeKind kind = required_attributes[i].kind;
        bool is_written = find_attribute(function->attributes, kind);
        /* One that is wrong has been reported. */
        LIST_EACH (const Syntax, written, function->declaration->attributes)
            is_written |= equal_ignoring_case(written->name->text, attribute_name(kind));
        if (required_attributes[i].stages & STAGE_BIT(stage) && !is_written)
            report_error(checker->context, function->location, "a %s shader needs the attribute '%s'",
                         stage_name(stage), attribute_name(kind));
    }
}

static bool is_bound_from_outside(const Symbol *parameter) {
    return parameter->modifiers & MODIFIER(UNIFORM) || type_is_only_objects(parameter->type);
}

static void vet_ray_parameters(Checker *checker, const Symbol *function, Stage stage) {
    uint32_t count = 0, wanted = stage == STAGE_ANY_HIT || stage == STAGE_CLOSEST_HIT ? 2 : stage >= STAGE_MISS;
    ARRAY_EACH (i, function->function->parameters) {
        const Symbol *parameter = function->function->parameters.items[i];
        if ((is_bound_from_outside(parameter) && !parameter_is_output(parameter)) || count++ >= wanted)
            continue;
        bool is_payload = count == 1;
        if (!parameter_is_input(parameter) || parameter_is_output(parameter) != is_payload)
            FORBID(checker, parameter->location,
                   is_payload ? "a payload must be 'inout'" : "a hit's attributes must be 'in'");
        else
            vet_carried_type(checker, parameter->type, parameter->location,
                             is_payload ? "a payload" : "a hit's attributes");
        if (is_payload && stage != STAGE_CALLABLE)
            vet_ray_payload(checker, parameter->type, parameter->location);
    }
    if (count != wanted)
        FORBID(checker, function->location, "a %s shader takes %s", stage_name(stage),
               wanted == 2 ? "an inout payload and the hit's attributes"
               : wanted    ? "one inout parameter"
                           : "no parameters");
}

static void vet_mesh_parameters(Checker *checker, const Symbol *function) {
    static const Keyword roles[] = {KEYWORD_VERTICES, KEYWORD_INDICES, KEYWORD_PRIMITIVES, KEYWORD_PAYLOAD};
    const Symbol *found[COUNT_OF(roles)] = {0};
    ARRAY_EACH (i, function->function->parameters) {
        const Symbol *parameter = function->function->parameters.items[i];
        for (size_t role = 0; role < COUNT_OF(roles); role++) {
            if (!(parameter->modifiers >> roles[role] & 1))
                continue;
            if (found[role])
                report_error(checker->context, parameter->location, "only one parameter can be '%s'",
                             keyword_spelling(roles[role]));
            found[role] = parameter;
            const Type *type = parameter->type;
            if (roles[role] == KEYWORD_PAYLOAD)
                vet_carried_type(checker, type, parameter->location, "a payload");
            else if (roles[role] != KEYWORD_INDICES && type->kind == TYPE_ARRAY && type->element->kind == TYPE_ARRAY)
                FORBID(checker, parameter->location, "'%s' must be an array of one dimension",
                       keyword_spelling(roles[role]));
        }
    }
    if (found[1] && found[2] && found[1]->type->count && found[2]->type->count &&
        found[1]->type->count != found[2]->type->count)
        report_error(checker->context, function->location, "'indices' and 'primitives' must be arrays of one size");
    else if (checker->options->target == TARGET_SPIRV && !found[0] != !found[1])
        FORBID(checker, function->location, "a mesh shader needs both 'vertices' and 'indices'");
}

static void vet_varying(Checker *checker, const Symbol *varying, Stage stage, bool is_output, Map *seen) {
    const Type *type = varying->type;
    type = type_without_arrays(type->kind == TYPE_OBJECT && type->element ? type->element : type);
    if (varying->declaration && checker->options->target == TARGET_SPIRV)
        vet_vulkan_varying(checker, varying, stage, is_output);
    if (type->kind != TYPE_STRUCT || map_get(seen, 2 * type->id + 1 + is_output))
        return;
    map_put(checker->arena, seen, 2 * type->id + 1 + is_output, (void *)type);
    ARRAY_EACH (i, type->fields)
        vet_varying(checker, type->fields.items[i], stage, is_output, seen);
}

static void vet_varyings(Checker *checker, const Symbol *function, Stage stage) {
    Map seen = {0};
    vet_varying(checker, function, stage, true, &seen);
    ARRAY_EACH (i, function->function->parameters) {
        const Symbol *parameter = function->function->parameters.items[i];
        if (!is_bound_from_outside(parameter) || parameter_is_output(parameter) || type_is_patch(parameter->type))
            vet_varying(checker, parameter, stage, parameter_is_output(parameter), &seen);
    }
}

static void vet_target_index(Checker *checker, const Symbol *function) {
    const Name *semantic = function->declaration->annotations->semantic;
    const char *digits = semantic ? after_prefix_ignoring_case(semantic->text, "SV_Target") : NULL;
    uint32_t index;
    if (digits && read_decimal(&digits, &index) && !*digits && index >= MOST_TARGETS)
        FORBID(checker, function->location, "the index of SV_Target is from 0 to %d", MOST_TARGETS - 1);
}

void vet_entry_point(Checker *checker, const Symbol *function) {
    Stage stage = entry_point_stage(checker, function);
    if (!stage) {
        vet_target_index(checker, function);
        return;
    }
    bool is_compiled = is_compiled_entry_point(checker, function);
    vet_attributes(checker, function, stage, is_compiled);
    if (stage_is_ray_tracing(stage)) {
        vet_ray_parameters(checker, function, stage);
        return;
    }
    if (is_compiled && stage == STAGE_MESH)
        vet_mesh_parameters(checker, function);
    if (is_compiled && stage != STAGE_NODE)
        vet_varyings(checker, function, stage);
}

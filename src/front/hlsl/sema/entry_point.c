/* Choosing the entry points, reading their attributes, and finding what they reach. */
#include "front/hlsl/sema/checker.h"

typedef struct Word {
    const char *text;
    unsigned value;
} Word;

static const Word domains[] = {{"tri", DOMAIN_TRIANGLE}, {"quad", DOMAIN_QUAD}, {"isoline", DOMAIN_ISOLINE}, {0}};
static const Word partitionings[] = {{"integer", PARTITIONING_INTEGER},
                                     {"pow2", PARTITIONING_POWER_OF_TWO},
                                     {"fractional_odd", PARTITIONING_FRACTIONAL_ODD},
                                     {"fractional_even", PARTITIONING_FRACTIONAL_EVEN},
                                     {0}};
static const Word patch_topologies[] = {{"point", PRIMITIVE_POINT},
                                        {"line", PRIMITIVE_LINE},
                                        {"triangle_cw", PRIMITIVE_TRIANGLE_CLOCKWISE},
                                        {"triangle_ccw", PRIMITIVE_TRIANGLE_COUNTERCLOCKWISE},
                                        {0}};
static const Word mesh_topologies[] = {
    {"point", PRIMITIVE_POINT}, {"line", PRIMITIVE_LINE}, {"triangle", PRIMITIVE_TRIANGLE}, {0}};

static const uint32_t stage_flags[ATTRIBUTE_COUNT] = {
    [ATTRIBUTE_EARLY_DEPTH_STENCIL] = STAGE_EARLY_DEPTH_STENCIL,
    [ATTRIBUTE_WAVES_INCLUDE_HELPER_LANES] = STAGE_WAVES_INCLUDE_HELPER_LANES,
    [ATTRIBUTE_POST_DEPTH_COVERAGE] = STAGE_POST_DEPTH_COVERAGE,
    [ATTRIBUTE_EARLY_AND_LATE_TESTS] = STAGE_EARLY_AND_LATE_TESTS,
    [ATTRIBUTE_DEPTH_UNCHANGED] = STAGE_DEPTH_UNCHANGED,
    [ATTRIBUTE_STENCIL_UNCHANGED_FRONT] = STAGE_STENCIL_UNCHANGED_FRONT,
    [ATTRIBUTE_STENCIL_GREATER_EQUAL_FRONT] = STAGE_STENCIL_GREATER_EQUAL_FRONT,
    [ATTRIBUTE_STENCIL_LESS_EQUAL_FRONT] = STAGE_STENCIL_LESS_EQUAL_FRONT,
    [ATTRIBUTE_STENCIL_UNCHANGED_BACK] = STAGE_STENCIL_UNCHANGED_BACK,
    [ATTRIBUTE_STENCIL_GREATER_EQUAL_BACK] = STAGE_STENCIL_GREATER_EQUAL_BACK,
    [ATTRIBUTE_STENCIL_LESS_EQUAL_BACK] = STAGE_STENCIL_LESS_EQUAL_BACK,
};

static const struct {
    Modifiers modifier;
    Primitive primitive;
    uint32_t vertex_count;
} input_primitives[] = {
    {MODIFIER(POINT), PRIMITIVE_POINT, 1},
    {MODIFIER(LINE), PRIMITIVE_LINE, 2},
    {MODIFIER(TRIANGLE), PRIMITIVE_TRIANGLE, 3},
    {MODIFIER(LINEADJ), PRIMITIVE_LINE_ADJACENT, 4},
    {MODIFIER(TRIANGLEADJ), PRIMITIVE_TRIANGLE_ADJACENT, 6},
};

typedef struct Chooser {
    Context *context;
    const Options *options;
    Program *program;
    EntryPoint *entry;
} Chooser;

static const Attribute *required(const Chooser *chooser, AttributeKind kind) {
    const Symbol *function = chooser->entry->function;
    const Attribute *attribute = find_attribute(function->attributes, kind);
    if (!attribute)
        report_error(chooser->context, function->location, "a %s shader needs the attribute '%s'",
                     stage_name(chooser->entry->stage), attribute_name(kind));
    return attribute;
}

static unsigned required_word(const Chooser *chooser, AttributeKind kind, const Word *words) {
    /* Vulkan takes the domain and the partitioning from either tessellation stage. */
    bool is_optional = chooser->options->target == TARGET_SPIRV && kind != ATTRIBUTE_OUTPUT_TOPOLOGY;
    if (is_optional && !find_attribute(chooser->entry->function->attributes, kind))
        return 0;
    const Attribute *attribute = required(chooser, kind);
    while (attribute && words->text && !equal_ignoring_case(words->text, attribute->text->text))
        words++;
    if (attribute && !words->text)
        report_error(chooser->context, attribute->location, "'%s' is not a valid %s", attribute->text->text,
                     attribute_name(kind));
    return words->value;
}

static uint32_t required_number(const Chooser *chooser, AttributeKind kind) {
    const Attribute *attribute = required(chooser, kind);
    return attribute ? attribute->numbers[0] : 0;
}

/* The name of a generic's instance goes on with its arguments. */
static bool is_named(const Symbol *function, const char *name) {
    const char *rest = after_prefix(name, function->name->text);
    return rest && *rest == (function->function->instance ? '<' : 0);
}

static Symbol *find_function(const Chooser *chooser, const char *name, bool takes_last) {
    Symbol *found = NULL;
    const Name *stem = name_intern(&chooser->context->names, name, strcspn(name, "<"));
    ARRAY_EACH (i, chooser->program->functions) {
        Symbol *function = chooser->program->functions.items[i];
        if (function->name != stem || function->owner->symbol || !function->declaration->is_definition ||
            !is_named(function, name))
            continue;
        if (found && !takes_last) {
            report_error(chooser->context, function->location, "the entry point '%s' is overloaded", name);
            report_note(chooser->context, found->location, "another definition is here");
        }
        found = function;
    }
    return found;
}

static void read_hull_attributes(const Chooser *chooser, StageAttributes *attributes) {
    attributes->partitioning = required_word(chooser, ATTRIBUTE_PARTITIONING, partitionings);
    attributes->output_primitive = required_word(chooser, ATTRIBUTE_OUTPUT_TOPOLOGY, patch_topologies);
    attributes->output_vertices = required_number(chooser, ATTRIBUTE_OUTPUT_CONTROL_POINTS);
}

static void read_group_size(const Chooser *chooser, StageAttributes *attributes) {
    if (chooser->entry->stage == STAGE_NODE &&
        !find_attribute(chooser->entry->function->attributes, ATTRIBUTE_NUMTHREADS)) {
        attributes->group_size[0] = attributes->group_size[1] = attributes->group_size[2] = 1;
        return;
    }
    static const Attribute one_thread = {.numbers = {1, 1, 1}};
    bool is_implied = chooser->options->language == LANGUAGE_SLANG &&
                      !find_attribute(chooser->entry->function->attributes, ATTRIBUTE_NUMTHREADS);
    const Attribute *size = is_implied ? &one_thread : required(chooser, ATTRIBUTE_NUMTHREADS);
    if (!size)
        return;
    memcpy(attributes->group_size, size->numbers, sizeof attributes->group_size);
    if (!size->numbers[0] || !size->numbers[1] || !size->numbers[2])
        report_error(chooser->context, size->location, "a thread group cannot be empty");
}

static void read_attributes(const Chooser *chooser) {
    StageAttributes *attributes = &chooser->entry->attributes;
    Stage stage = chooser->entry->stage;
    LIST_EACH (const Attribute, attribute, chooser->entry->function->attributes) {
        attributes->flags |= stage == STAGE_PIXEL ? stage_flags[attribute->kind] : 0;
        if (attribute->kind == ATTRIBUTE_LINEAR_DERIVATIVES)
            attributes->flags |= STAGE_LINEAR_DERIVATIVES;
        else if (attribute->kind == ATTRIBUTE_WAVE_SIZE)
            memcpy(attributes->wave_size, attribute->numbers, sizeof attributes->wave_size);
        else if (attribute->kind == ATTRIBUTE_INSTANCE && stage == STAGE_GEOMETRY)
            attributes->instances = attribute->numbers[0];
        else if (attribute->kind == ATTRIBUTE_MAXIMUM_TESSELLATION && stage == STAGE_HULL)
            attributes->maximum_tessellation = attribute->real;
        else if (attribute->kind == ATTRIBUTE_GROUP_SHARED_LIMIT)
            attributes->shared_limit = attribute->numbers[0];
        attributes->has_shared_limit |= attribute->kind == ATTRIBUTE_GROUP_SHARED_LIMIT;
    }
    if (chooser->options->takes_direct3d_9)
        attributes->flags |= STAGE_DIRECT3D_9_SEMANTICS;
    /* HLSL as a target passes the declarations on as they are. */
    if (chooser->options->language == LANGUAGE_SLANG && chooser->options->target != TARGET_HLSL)
        attributes->flags |= STAGE_SLANG_SEMANTICS;
    if (stage_has_thread_groups(stage))
        read_group_size(chooser, attributes);
    if (stage == STAGE_HULL || stage == STAGE_DOMAIN)
        attributes->domain = required_word(chooser, ATTRIBUTE_DOMAIN, domains);
    if (stage == STAGE_HULL)
        read_hull_attributes(chooser, attributes);
    else if (stage == STAGE_GEOMETRY)
        attributes->output_vertices = required_number(chooser, ATTRIBUTE_MAXIMUM_VERTICES);
    else if (stage == STAGE_MESH)
        attributes->output_primitive = required_word(chooser, ATTRIBUTE_OUTPUT_TOPOLOGY, mesh_topologies);
}

static void read_input_primitive(const Chooser *chooser, const Symbol *parameter) {
    for (size_t i = 0; i < COUNT_OF(input_primitives); i++) {
        if (!(parameter->modifiers & input_primitives[i].modifier))
            continue;
        chooser->entry->attributes.input_primitive = input_primitives[i].primitive;
        if ((parameter->type->kind != TYPE_ARRAY && !type_is_patch(parameter->type)) ||
            parameter->type->count != input_primitives[i].vertex_count)
            report_error(chooser->context, parameter->location, "this primitive needs an array of %u vertices",
                         input_primitives[i].vertex_count);
    }
}

static void read_patch(const Chooser *chooser, const Symbol *parameter) {
    StageAttributes *attributes = &chooser->entry->attributes;
    bool is_own_output = chooser->entry->stage == STAGE_HULL && type_is_object(parameter->type, BUILTIN_OUTPUT_PATCH);
    uint32_t *count = is_own_output ? &attributes->output_vertices : &attributes->input_control_points;
    if (*count && *count != parameter->type->count)
        report_error(chooser->context, parameter->location, "this patch should have %u control points, not %u", *count,
                     parameter->type->count);
    *count = parameter->type->count;
}

static void read_mesh_output(const Chooser *chooser, const Symbol *parameter) {
    StageAttributes *attributes = &chooser->entry->attributes;
    const Type *type = parameter->type;
    uint32_t corners = attributes->output_primitive - PRIMITIVE_POINT + 1;
    if (chooser->entry->stage != STAGE_MESH || type->kind != TYPE_ARRAY)
        report_error(chooser->context, parameter->location,
                     "only an array parameter of a mesh shader can be such an output");
    else if (parameter->modifiers & MODIFIER(INDICES) && corners &&
             (type->element->component != COMPONENT_UINT || type->element->leaf_count != corners))
        report_error(chooser->context, parameter->location,
                     "each primitive of this topology has %u indices of type 'uint'", corners);
    *(parameter->modifiers & MODIFIER(VERTICES) ? &attributes->output_vertices : &attributes->output_primitives) =
        type->count;
}

/* DXC reads `uniform` with a semantic as an input. */
static bool is_uniform(const Chooser *chooser, const Symbol *parameter) {
    const Type *element = type_without_arrays(parameter->type);
    bool is_input = parameter->declaration->annotations->semantic && chooser->options->language == LANGUAGE_HLSL;
    if (parameter_is_output(parameter) || (element->kind == TYPE_OBJECT && element->object->kind != BUILTIN_RESOURCE))
        return false;
    return parameter->type->holds_object || parameter->type->is_starred ||
           (parameter->modifiers & MODIFIER(UNIFORM) && !is_input);
}

static Symbol *add_uniform_symbol(const Chooser *chooser, Symbol symbol) {
    symbol.id = chooser->program->symbol_count++;
    Symbol *added = arena_copy(&chooser->context->arena, &symbol, sizeof symbol);
    ARRAY_PUSH(&chooser->context->arena, chooser->entry->uniforms, added);
    return added;
}

static void add_uniform(const Chooser *chooser, Symbol *parameter) {
    Symbol uniform = *parameter;
    uniform.storage = STORAGE_UNIFORM;
    require_bindable(chooser->context, uniform.type, uniform.location);
    ARRAY_EACH (i, chooser->entry->uniforms)
        if (chooser->entry->uniforms.items[i]->kind == SYMBOL_BUFFER)
            uniform.buffer = chooser->entry->uniforms.items[i];
    if (type_is_only_objects(uniform.type))
        uniform.buffer = NULL;
    else if (!uniform.buffer)
        uniform.buffer = add_uniform_symbol(chooser, (Symbol){.kind = SYMBOL_BUFFER,
                                                              .storage = STORAGE_PARAMETER,
                                                              .location = uniform.location,
                                                              .name = name_from(&chooser->context->names, "$Params")});
    uniform.index = uniform.buffer ? uniform.buffer->members.count : 0;
    uniform.name = uniform.name ? uniform.name : name_from(&chooser->context->names, "unnamed");
    parameter->uniform = add_uniform_symbol(chooser, uniform);
    if (uniform.buffer)
        ARRAY_PUSH(&chooser->context->arena, uniform.buffer->members, parameter->uniform);
}

/* Some of a stage's attributes are written as its parameters' types and modifiers. */
static void read_parameter(const Chooser *chooser, Symbol *parameter) {
    StageAttributes *attributes = &chooser->entry->attributes;
    Stage stage = chooser->entry->stage;
    const Type *type = parameter->type;
    if (stage == STAGE_GEOMETRY)
        read_input_primitive(chooser, parameter);
    if (is_uniform(chooser, parameter)) {
        add_uniform(chooser, parameter);
    } else if (stage == STAGE_GEOMETRY && type_is_object(type, BUILTIN_STREAM)) {
        if (attributes->output_primitive && attributes->output_primitive != type->object->primitive)
            report_error(chooser->context, parameter->location, "a shader's output streams must all be of one kind");
        attributes->output_primitive = type->object->primitive;
    } else if (stage >= STAGE_GEOMETRY && stage <= STAGE_DOMAIN && type_is_patch(type)) {
        read_patch(chooser, parameter);
    } else if (parameter->modifiers & MESH_OUTPUT_MODIFIERS) {
        read_mesh_output(chooser, parameter);
    } else if (type->holds_object && !(stage == STAGE_NODE && type_is_object(type, BUILTIN_NODE))) {
        report_error(chooser->context, parameter->location, "a %s shader cannot take a parameter of type '%s'",
                     stage_name(stage), type_name(&chooser->context->arena, type));
    }
}

static void check_ray_signature(const Chooser *chooser) {
    static const uint32_t counts[STAGE_COUNT] = {
        [STAGE_ANY_HIT] = 2, [STAGE_CLOSEST_HIT] = 2, [STAGE_MISS] = 1, [STAGE_CALLABLE] = 1};
    const Symbol *function = chooser->entry->function;
    const SymbolList *parameters = &function->function->parameters;
    Stage stage = chooser->entry->stage;
    uint32_t inputs = 0, outputs = 0;
    ARRAY_EACH (i, *parameters)
        if (!parameters->items[i]->uniform && !parameters->items[i]->declaration->annotations->semantic)
            ++*(parameter_is_output(parameters->items[i]) ? &outputs : &inputs);
    if (outputs > (counts[stage] > 0) || inputs > (counts[stage] == 2))
        report_error(chooser->context, function->location, "a %s shader takes %s", stage_name(stage),
                     counts[stage] == 2 ? "an inout payload and the hit's attributes"
                     : counts[stage]    ? "one inout parameter"
                                        : "no parameters");
}

static void forbid_call(const Chooser *chooser, Symbol *caller, const Symbol *callee) {
    SymbolList used = symbols_used_by(&chooser->context->arena, caller);
    for (uint32_t i = 1; i < used.count; i++)
        if (used.items[i] == callee)
            report_warning(chooser->context, WARNING_STRICT_HLSL, chooser->entry->function->location,
                           "a hull shader and its patch constant function must be apart, but '%s' calls '%s'",
                           caller->name->text, callee->name->text);
}

static void add_entry_point(Chooser *chooser, Symbol *function, Stage stage) {
    ARRAY_PUSH(&chooser->context->arena, chooser->program->entry_points,
               (EntryPoint){.function = function, .stage = stage});
    EntryPoint *entry = chooser->entry = &ARRAY_LAST(chooser->program->entry_points);
    const Attribute *patch = stage == STAGE_HULL ? required(chooser, ATTRIBUTE_PATCH_FUNCTION) : NULL;
    if (!patch)
        return;
    entry->patch_function = find_function(chooser, patch->text->text, true);
    if (entry->patch_function)
        entry->patch_function->is_patch_function = true;
    else
        report_error(chooser->context, patch->location, "the patch constant function '%s' is not defined",
                     patch->text->text);
}

static void read_entry_point(Chooser *chooser, EntryPoint *entry) {
    Symbol *function = entry->function;
    Stage stage = entry->stage;
    chooser->entry = entry;
    if (entry->patch_function && chooser->options->language == LANGUAGE_HLSL) {
        forbid_call(chooser, function, entry->patch_function);
        forbid_call(chooser, entry->patch_function, function);
    }
    read_attributes(chooser);
    ARRAY_EACH (i, function->function->parameters)
        read_parameter(chooser, function->function->parameters.items[i]);
    for (uint32_t i = 0; entry->patch_function && i < entry->patch_function->function->parameters.count; i++)
        read_parameter(chooser, entry->patch_function->function->parameters.items[i]);
    if (stage == STAGE_HULL && !entry->attributes.input_control_points)
        entry->attributes.input_control_points = 1;
    if (stage_is_ray_tracing(stage))
        check_ray_signature(chooser);
    if ((stage >= STAGE_COMPUTE || stage == STAGE_GEOMETRY) && function->type->kind != TYPE_VOID)
        report_error(chooser->context, function->location, "a %s shader must return void", stage_name(stage));
    else if (function->type->holds_object)
        report_error(chooser->context, function->location, "a shader cannot return a resource");
    if (stage == STAGE_GEOMETRY && !entry->attributes.input_primitive && chooser->options->target != TARGET_DXIL)
        report_error(chooser->context, function->location,
                     "a geometry shader needs an input marked point, line, triangle, lineadj or triangleadj");
}

static Stage marked_stage(const Symbol *function) {
    const Attribute *mark = find_attribute(function->attributes, ATTRIBUTE_SHADER);
    return mark && function->declaration->is_definition ? stage_named(mark->text->text) : STAGE_NONE;
}

static void add_named_entry_point(Chooser *chooser, NamedEntryPoint named) {
    Symbol *function = find_function(chooser, named.name, false);
    Stage stage = named.stage || !function ? named.stage : marked_stage(function);
    if (!function)
        report_error(chooser->context, NO_LOCATION, "the entry point '%s' is not defined", named.name);
    else if (!stage)
        report_error(chooser->context, function->location,
                     "'%s' has no stage; give a profile with -T, or mark it [shader(\"...\")]", named.name);
    else
        add_entry_point(chooser, function, stage);
}

enum { UNVISITED, ON_PATH, VISITED };

typedef struct PathStep {
    Symbol *symbol;
    uint32_t next_use;
} PathStep;

/* Depth first, with a stack of its own because a chain of calls may be long. */
static void reach(const Chooser *chooser, Symbol *root) {
    Context *context = chooser->context;
    if (!root || root->visit)
        return;
    Array(PathStep) path = {0};
    ARRAY_PUSH(&context->arena, path, (PathStep){root, 0});
    root->visit = ON_PATH;
    while (path.count) {
        PathStep *step = &ARRAY_LAST(path);
        Symbol *user = step->symbol;
        if (step->next_use == user->uses.count) {
            user->visit = VISITED;
            ARRAY_PUSH(&context->arena, chooser->program->reached, user);
            path.count--;
            continue;
        }
        Symbol *used = user->uses.items[step->next_use++];
        if (used->visit == ON_PATH && used->kind == SYMBOL_FUNCTION)
            report_error(context, used->location, "'%s' calls itself, and shaders cannot be recursive",
                         used->name->text);
        else if (used->visit == ON_PATH)
            used->is_assigned = true; /* It is needed before its initializer has run. */
        if (used->visit == UNVISITED) {
            used->visit = ON_PATH;
            ARRAY_PUSH(&context->arena, path, (PathStep){used, 0});
        }
    }
}

static bool is_among_exports(const Options *options, const Symbol *function) {
    ARRAY_EACH (i, options->dxil.exports)
        if (strcmp(options->dxil.exports.items[i], function->name->text) == 0)
            return true;
    return !options->dxil.exports.count;
}

bool function_is_exported(const Options *options, const Symbol *function) {
    const DxilOptions *dxil = &options->dxil;
    if ((options->target == TARGET_CUDA || options->target == TARGET_PTX) &&
        find_attribute(function->attributes, ATTRIBUTE_CUDA_EXPORT))
        return function->declaration && function->declaration->is_definition && !function->function->instance;
    if (!options->is_library || dxil->exports_only_shaders || !function->declaration ||
        !function->declaration->is_definition || !is_among_exports(options, function))
        return false;
    bool may_be_implied = !(function->modifiers & (MODIFIER(STATIC) | MODIFIER(INLINE))) && !marked_stage(function) &&
                          function->owner->kind == SCOPE_NAMESPACE && !function->function->instance &&
                          !function->is_patch_function;
    return function->modifiers & MODIFIER(EXPORT) ||
           (may_be_implied && (dxil->exports_by_default || dxil->exports.count));
}

static void check_exports(const Chooser *chooser) {
    ARRAY_EACH (i, chooser->options->dxil.exports)
        if (!find_function(chooser, chooser->options->dxil.exports.items[i], true))
            report_error(chooser->context, NO_LOCATION, "the export '%s' is not defined",
                         chooser->options->dxil.exports.items[i]);
}

void choose_entry_points(Context *context, const Options *options, Program *program) {
    Chooser chooser = {context, options, program, NULL};
    if (options->entry)
        add_named_entry_point(&chooser, (NamedEntryPoint){options->entry, options->stage});
    ARRAY_EACH (i, options->slang.entry_points)
        add_named_entry_point(&chooser, options->slang.entry_points.items[i]);
    bool has_names = options->entry || options->slang.entry_points.count;
    for (uint32_t i = 0; !has_names && i < program->functions.count; i++)
        if (marked_stage(program->functions.items[i]) && is_among_exports(options, program->functions.items[i]))
            add_entry_point(&chooser, program->functions.items[i], marked_stage(program->functions.items[i]));
    /* An initializer with an effect runs whether or not its variable is used. */
    ARRAY_EACH (i, program->globals) {
        Symbol *global = program->globals.items[i];
        if (global->kind == SYMBOL_VARIABLE && global->storage == STORAGE_STATIC && global->has_effects)
            reach(&chooser, global);
    }
    ARRAY_EACH (i, program->entry_points) {
        reach(&chooser, program->entry_points.items[i].function);
        reach(&chooser, program->entry_points.items[i].patch_function);
    }
    check_exports(&chooser);
    bool has_output =
        program->entry_points.count || has_names || (options->is_library && target_is_direct3d(options->target));
    for (uint32_t i = 0; (options->is_library || options->language == LANGUAGE_SLANG) && i < program->functions.count;
         i++) {
        Symbol *function = program->functions.items[i];
        if (function_is_exported(options, function)) {
            reach(&chooser, function);
            has_output = true;
        }
    }
    /* What is wrong with the calls comes first, as in DXC. */
    ARRAY_EACH (i, program->entry_points)
        read_entry_point(&chooser, &program->entry_points.items[i]);
    if (!has_output)
        report_error(context, NO_LOCATION,
                     "nothing to compile: mark a function [shader(\"...\")], or give a profile with -T");
}

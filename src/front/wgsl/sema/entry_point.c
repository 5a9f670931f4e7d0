/* What passes into and out of a stage, and what the stage may use. */
#include "front/wgsl/sema/checker.h"

enum { VERTEX = STAGE_BIT(STAGE_VERTEX), FRAGMENT = STAGE_BIT(STAGE_PIXEL), COMPUTE = STAGE_BIT(STAGE_COMPUTE) };
enum { MOST_CLIP_DISTANCES = 8 };

const BuiltinValueInfo wgsl_builtin_values[VALUE_COUNT] = {
#define X(identifier, name, inputs, outputs, scalar, width, extension, system) \
    {name, {inputs, outputs}, SCALAR_##scalar, width, extension, SYSTEM_##system},
    BUILTIN_VALUES(X)
#undef X
};

static const char *stage_word(Stage stage) {
    return stage == STAGE_PIXEL ? "fragment" : stage_name(stage);
}

static void check_builtin_type(Checker *checker, const Attribute *builtin, const Type *type) {
    const BuiltinValueInfo *info = &wgsl_builtin_values[builtin->number];
    const Type *wanted = vector_of(checker, info->scalar, info->width);
    if (builtin->number != VALUE_CLIP_DISTANCES && type != wanted)
        REFUSE(checker, builtin->location, "'%s' must be '%s'", info->name, spelled(checker, wanted));
    if (builtin->number == VALUE_CLIP_DISTANCES &&
        (type->kind != TYPE_ARRAY || type->element != wanted || !type->count || type->count > MOST_CLIP_DISTANCES))
        REFUSE(checker, builtin->location, "'%s' must be an array of at most %d 'f32'", info->name,
               MOST_CLIP_DISTANCES);
}

void wgsl_check_varying(Checker *checker, const Symbol *symbol, uint32_t attributes) {
    const Attribute *builtin = find_attribute_of(symbol, ATTRIBUTE_BUILTIN);
    const Type *type = symbol->type;
    if (builtin)
        check_builtin_type(checker, builtin, type);
    if (attributes & ATTRIBUTE(INVARIANT) && (!builtin || builtin->number != VALUE_POSITION))
        REFUSE(checker, symbol->location, "'@invariant' needs '@builtin(position)'");
    if (!(attributes & ATTRIBUTE(LOCATION))) {
        if (attributes & (ATTRIBUTE(INTERPOLATE) | ATTRIBUTE(BLEND_SOURCE)))
            REFUSE(checker, symbol->location, "'@%s' needs '@location'",
                   attributes & ATTRIBUTE(INTERPOLATE) ? "interpolate" : "blend_src");
    } else if (builtin) {
        REFUSE(checker, symbol->location, "a built-in value cannot have a '@location'");
    } else if (!is_scalar_or_vector(type) || type->scalar == SCALAR_BOOL) {
        REFUSE(checker, symbol->location, "a location holds a number or a vector of numbers, not '%s'",
               spelled(checker, type));
    }
}

static void take_location(Checker *checker, Map *taken, const Symbol *symbol, const Attribute *location) {
    const Attribute *source = find_attribute_of(symbol, ATTRIBUTE_BLEND_SOURCE);
    uint64_t key = (uint64_t)location->number << 1 | (source && source->number);
    if (map_get(taken, key))
        REFUSE(checker, location->location, "location %u is used twice", location->number);
    map_put(checker->arena, taken, key, (void *)symbol);
}

void wgsl_check_struct_locations(Checker *checker, const Symbol *declaration) {
    Map taken = {0};
    uint32_t located = 0, blended = 0;
    ARRAY_EACH (i, declaration->global->members) {
        const Symbol *member = declaration->global->members.items[i];
        const Attribute *location = find_attribute_of(member, ATTRIBUTE_LOCATION);
        if (location) {
            take_location(checker, &taken, member, location);
            located++;
            blended += find_attribute_of(member, ATTRIBUTE_BLEND_SOURCE) != NULL;
        }
    }
    const Symbol *first = map_get(&taken, 0), *second = map_get(&taken, 1);
    if (blended && (blended != 2 || located != 2 || !first || !second || first->type != second->type))
        REFUSE(checker, declaration->location,
               "'@blend_src' needs exactly two members of one type, both at location 0");
}

/* The inputs, or the outputs, so far. */
typedef struct Interface {
    Stage stage;
    bool is_output;
    uint32_t builtins;
    Map locations;
} Interface;

static void add_builtin(Checker *checker, Interface *interface, const Attribute *builtin) {
    const BuiltinValueInfo *info = &wgsl_builtin_values[builtin->number];
    if (!(info->stages[interface->is_output] & STAGE_BIT(interface->stage)))
        REFUSE(checker, builtin->location, "'%s' is no %s of a %s shader", info->name,
               interface->is_output ? "output" : "input", stage_word(interface->stage));
    if (interface->builtins >> builtin->number & 1)
        REFUSE(checker, builtin->location, "'%s' is used twice", info->name);
    interface->builtins |= 1u << builtin->number;
}

static void add_located(Checker *checker, Interface *interface, const Symbol *symbol) {
    const Attribute *location = find_attribute_of(symbol, ATTRIBUTE_LOCATION);
    const Attribute *interpolate = find_attribute_of(symbol, ATTRIBUTE_INTERPOLATE);
    if (!location || interface->stage == STAGE_COMPUTE)
        REFUSE(checker, symbol->location, "this %s of a %s shader needs '@builtin'%s",
               interface->is_output ? "output" : "input", stage_word(interface->stage),
               interface->stage == STAGE_COMPUTE ? "" : " or '@location'");
    take_location(checker, &interface->locations, symbol, location);
    bool is_interpolated = interface->is_output == (interface->stage == STAGE_VERTEX);
    if (is_interpolated && scalar_is_integer(symbol->type->scalar) &&
        (!interpolate || interpolate->number != INTERPOLATE_FLAT))
        REFUSE(checker, symbol->location, "an integer that passes between stages needs '@interpolate(flat)'");
    if (find_attribute_of(symbol, ATTRIBUTE_BLEND_SOURCE) && (interface->stage != STAGE_PIXEL || !interface->is_output))
        REFUSE(checker, symbol->location, "'@blend_src' applies only to the outputs of a fragment shader");
}

static void add_to_interface(Checker *checker, Interface *interface, Symbol *const *symbol) {
    Varyings varyings = varyings_of(symbol);
    ARRAY_EACH (i, varyings) {
        const Attribute *builtin = find_attribute_of(varyings.items[i], ATTRIBUTE_BUILTIN);
        if (builtin)
            add_builtin(checker, interface, builtin);
        else
            add_located(checker, interface, varyings.items[i]);
    }
}

static uint32_t stages_of(const Symbol *variable) {
    if (variable->space == ADDRESS_WORKGROUP || variable->type->holds & HOLDS_SUBGROUP_MATRIX)
        return COMPUTE;
    bool is_shared_and_written = is_bound(variable) && (variable->access | variable->type->access) & ACCESS_WRITE;
    return is_shared_and_written ? COMPUTE | FRAGMENT : COMPUTE | FRAGMENT | VERTEX;
}

static void check_variables(Checker *checker, const EntryPoint *entry) {
    const char *name = entry->function->name->text;
    Map slots = {0};
    ARRAY_EACH (i, entry->reached) {
        Symbol *variable = entry->reached.items[i];
        if (variable->kind != SYMBOL_VARIABLE)
            continue;
        if (!(stages_of(variable) & STAGE_BIT(entry->stage)))
            REFUSE(checker, variable->location, "the %s shader '%s' cannot use '%s'", stage_word(entry->stage), name,
                   variable->name->text);
        if (!is_bound(variable) && variable->space != ADDRESS_IMMEDIATE)
            continue;
        uint64_t slot = UINT64_MAX;
        if (is_bound(variable))
            slot = (uint64_t)find_attribute_of(variable, ATTRIBUTE_GROUP)->number << 32 |
                   find_attribute_of(variable, ATTRIBUTE_BINDING)->number;
        const Symbol *earlier = map_get(&slots, slot);
        if (earlier)
            REFUSE(checker, variable->location, "'%s' uses both '%s' and '%s', which %s", name, earlier->name->text,
                   variable->name->text, is_bound(variable) ? "have the same group and binding" : "are immediate data");
        map_put(checker->arena, &slots, slot, variable);
    }
}

void wgsl_check_entry_point(Checker *checker, Symbol *function, Stage stage) {
    const Global *global = function->global;
    Interface inputs = {.stage = stage}, outputs = {.stage = stage, .is_output = true};
    ARRAY_EACH (i, global->members)
        add_to_interface(checker, &inputs, &global->members.items[i]);
    if (global->result)
        add_to_interface(checker, &outputs, &global->result);
    if (stage == STAGE_VERTEX && !(outputs.builtins >> VALUE_POSITION & 1))
        REFUSE(checker, function->location, "the vertex shader '%s' must return '@builtin(position)'",
               function->name->text);
    Obstacle obstacle = global->effects->obstacles[stage];
    if (obstacle.name)
        REFUSE(checker, obstacle.location, "the %s shader '%s' cannot use '%s'", stage_word(stage),
               function->name->text, obstacle.name);
    EntryPoint entry = {function, stage, wgsl_reach(checker, function)};
    check_variables(checker, &entry);
    ARRAY_PUSH(checker->arena, checker->program->entry_points, entry);
}

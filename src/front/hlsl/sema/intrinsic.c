/* Matching calls against the table of built-in functions and methods. */
#include "front/hlsl/sema/intrinsic.h"

#include "front/hlsl/sema/direct3d.h"
#include "ir/linear_algebra.h"

/* What a row's generic component may be, or a check of its own. */
typedef enum Rule {
    PLAIN,
    NUMBERS,
    REALS,   /* Integers become floats. */
    SINGLES, /* So do doubles. */
    DOUBLES_ONLY,
    INTEGERS,
    INTEGERS_32,
    INTEGERS_64,
    BITS_32,
    BITS_16,
    TARGET, /* That of the memory that an atomic works on. */
    PRODUCT,
    TRANSPOSED,
    SQUARE,
    SIZES,
    LEVEL_SIZES,
    VARIADIC,
    PAYLOAD, /* The last argument goes to another shader. */
    OF_NODE,
    SINCE_6_9,
    SINCE_6_10
} Rule;

typedef enum Receiver {
    FILTERED = 1 << 0,
    COMPARED = 1 << 1,
    GATHERED = 1 << 2,
    ADDRESSED = 1 << 3,
    MULTISAMPLED = 1 << 4,
    SUBPASS = 1 << 5,
    MEASURED = 1 << 6,
    ELEMENTS = 1 << 7,
    COUNTED = 1 << 8,
    APPENDED = 1 << 9,
    CONSUMED = 1 << 10,
    BYTES = 1 << 11,
    WRITABLE_BYTES = 1 << 12,
    STREAM = 1 << 13,
    QUERY = 1 << 14,
    FEEDBACK = 1 << 15,
    HIT_OBJECT = 1 << 16,
    ONE_RECORD = 1 << 17,
    RECORDS = 1 << 18,
    COUNTED_INPUT = 1 << 19,
    SHARED_INPUT = 1 << 20,
    OUTPUT = 1 << 21,
    EMPTY_OUTPUT = 1 << 22,
    OUTPUT_ARRAY = 1 << 23,
    ALLOCATED = 1 << 24
} Receiver;

static const char *const named_types[] = {
    "SamplerState", "SamplerComparisonState", "RaytracingAccelerationStructure", "RayDesc",
    "string",       "dx::HitObject",          "BuiltInTrianglePositions"};

/* clang-format off */
#define WORD(source, shape, component) ((source) | (shape) << 4 | (component) << 8)
#define FIXED(component, shape) WORD(SOURCE_FIXED, shape, COMPONENT_##component)
#define SLOT(slot) PATTERN_IN_SLOT(TEXTURE_##slot)
enum {
    OUT = PATTERN_OUT, INOUT = PATTERN_INOUT, REFERENCE = PATTERN_REFERENCE, OPTIONAL = PATTERN_OPTIONAL,

    T = WORD(SOURCE_GENERIC, PATTERN_SAME, 0), V = WORD(SOURCE_GENERIC, PATTERN_VECTOR, 0),
    S = WORD(SOURCE_GENERIC, 1, 0), T2 = WORD(SOURCE_GENERIC, 2, 0), T3 = WORD(SOURCE_GENERIC, 3, 0),
    T4 = WORD(SOURCE_GENERIC, 4, 0),

    BOOLS = FIXED(BOOL, PATTERN_SAME), INTS = FIXED(INT, PATTERN_SAME), UINTS = FIXED(UINT, PATTERN_SAME),
    FLOATS = FIXED(FLOAT, PATTERN_SAME), DOUBLES = FIXED(DOUBLE, PATTERN_SAME), INT16S = FIXED(INT16, PATTERN_SAME),
    UINT16S = FIXED(UINT16, PATTERN_SAME), FLOAT16S = FIXED(FLOAT16, PATTERN_SAME),

    BOOL = FIXED(BOOL, 1), INT = FIXED(INT, 1), INT2 = FIXED(INT, 2), INT4 = FIXED(INT, 4),
    UINT = FIXED(UINT, 1), UINT2 = FIXED(UINT, 2), UINT3 = FIXED(UINT, 3), UINT4 = FIXED(UINT, 4),
    FLOAT = FIXED(FLOAT, 1), FLOAT2 = FIXED(FLOAT, 2), FLOAT3 = FIXED(FLOAT, 3), FLOAT4 = FIXED(FLOAT, 4),
    FLOAT3X4 = FIXED(FLOAT, PATTERN_3X4), FLOAT4X3 = FIXED(FLOAT, PATTERN_4X3),

    VOID = SOURCE_VOID, ELEMENT = SOURCE_ELEMENT, TEXEL4 = WORD(SOURCE_TEXEL, 4, 0), WRITTEN = SOURCE_WRITTEN,
    ANYTHING = SOURCE_ANYTHING, SAMPLER_STATE = WORD(SOURCE_NAMED, 0, 0), COMPARISON_STATE = WORD(SOURCE_NAMED, 0, 1),
    STRUCTURE = WORD(SOURCE_NAMED, 0, 2), RAY = WORD(SOURCE_NAMED, 0, 3), STRING = WORD(SOURCE_NAMED, 0, 4),
    HIT = WORD(SOURCE_NAMED, 0, 5), POSITIONS = WORD(SOURCE_NAMED, 0, 6),

    SAMPLER = SAMPLER_STATE | SLOT(SAMPLER), COMPARER = COMPARISON_STATE | SLOT(SAMPLER),
    EITHER_SAMPLER = SOURCE_ANY_SAMPLER | SLOT(SAMPLER), AT = FIXED(FLOAT, PATTERN_COORDINATE) | SLOT(COORDINATE),
    IN_PLANE = FIXED(FLOAT, PATTERN_PLANE) | SLOT(COORDINATE), AT_TEXEL = FIXED(INT, PATTERN_TEXEL) | SLOT(COORDINATE),
    LEVEL = FLOAT | SLOT(LEVEL), BIAS = FLOAT | SLOT(BIAS), COMPARE = FLOAT | SLOT(COMPARE),
    DDX = FIXED(FLOAT, PATTERN_PLANE) | SLOT(GRADIENT_X), DDY = FIXED(FLOAT, PATTERN_PLANE) | SLOT(GRADIENT_Y),
    OFFSET = FIXED(INT, PATTERN_PLANE) | SLOT(OFFSET), CLAMP = FLOAT | SLOT(LEAST_LEVEL), SAMPLE = INT | SLOT(SAMPLE),
    SAMPLED = ANYTHING | SLOT(HANDLE), STATUS = OUT | UINT
};
/* clang-format on */

const Intrinsic intrinsics[] = {
#define METHOD(receivers, name, rule, lowering, op, immediate, ...) \
    {name, receivers, rule, immediate, IR_##op, {__VA_ARGS__}},
#define FUNCTION(...) METHOD(0, __VA_ARGS__)
#include "front/hlsl/sema/intrinsics.def"
#undef FUNCTION
#undef METHOD
    {"", 0, PLAIN, 0, 0, {0}}};

/* Searching these touches a few lines of the cache, where the rows and their names take hundreds. */
static const uint8_t name_sizes[] = {
#define METHOD(receivers, name, ...) sizeof(name),
#define FUNCTION(...) METHOD(0, __VA_ARGS__)
#include "front/hlsl/sema/intrinsics.def"
#undef FUNCTION
#undef METHOD
};

static const Intrinsic *first_row(const char *name) {
    size_t size = strlen(name) + 1;
    const uint8_t *end = name_sizes + COUNT_OF(name_sizes);
    for (const uint8_t *found = name_sizes; (found = memchr(found, (uint8_t)size, (size_t)(end - found))); found++) {
        const Intrinsic *row = &intrinsics[found - name_sizes];
        if (*row->name == *name && strcmp(row->name, name) == 0)
            return row;
    }
    return &intrinsics[COUNT_OF(name_sizes)];
}

/* From `row` on, the first of the same name for one of these receivers, or for none. */
static const Intrinsic *next_row(const Intrinsic *row, const char *name, uint32_t receivers) {
    for (; *row->name == *name && strcmp(row->name, name) == 0; row++)
        if (receivers ? row->receivers & receivers : !row->receivers)
            return row;
    return NULL;
}

const Intrinsic *find_intrinsic(const char *name) {
    return next_row(first_row(name), name, 0);
}

static uint32_t texture_receivers(IrResource texture) {
    uint32_t multisampled = texture.flags & RESOURCE_MULTISAMPLED ? MULTISAMPLED : 0;
    if (texture.shape == SHAPE_SUBPASS)
        return SUBPASS;
    uint32_t receivers =
        MEASURED | multisampled | (texture.shape == SHAPE_CUBE && texture.flags != RESOURCE_WRITABLE ? 0 : ADDRESSED);
    if (texture_has_levels(texture))
        receivers |= FILTERED | (texture.shape == SHAPE_3D ? 0 : COMPARED) |
                     (texture.shape == SHAPE_2D || texture.shape == SHAPE_CUBE ? GATHERED : 0);
    return receivers;
}

static uint32_t node_receivers(uint32_t flags) {
    uint32_t granularity = flags & NODE_GRANULARITY;
    if (flags & NODE_OUTPUT)
        return granularity          ? RECORDS | ALLOCATED
               : flags & NODE_ARRAY ? OUTPUT_ARRAY
               : flags & NODE_EMPTY ? EMPTY_OUTPUT
                                    : OUTPUT;
    if (flags & NODE_EMPTY || granularity == NODE_PER_GROUP)
        return COUNTED_INPUT | (granularity ? RECORDS : 0);
    return ONE_RECORD | (granularity == NODE_PER_DISPATCH && flags & NODE_WRITABLE ? SHARED_INPUT : 0);
}

static uint32_t receivers_of(const Type *object) {
    IrResource resource = object->object->resource;
    bool is_writable = resource.flags & RESOURCE_WRITABLE;
    if (type_is_texture(object))
        return texture_receivers(resource) &
               ~(scalar_bits(component_scalar(object->element->component)) == 64 ? COMPARED : 0u);
    if (type_is_resource(object, RESOURCE_FEEDBACK_TEXTURE))
        return FEEDBACK;
    if (type_is_resource(object, RESOURCE_BYTE_BUFFER))
        return MEASURED | BYTES | (is_writable ? WRITABLE_BYTES : 0);
    if (type_is_resource(object, RESOURCE_STRUCTURED_BUFFER))
        return MEASURED | (resource.flags & RESOURCE_APPEND    ? APPENDED
                           : resource.flags & RESOURCE_CONSUME ? CONSUMED
                                                               : ELEMENTS | (is_writable ? COUNTED : 0));
    if (type_is_object(object, BUILTIN_NODE))
        return node_receivers(object->object->node_flags);
    if (type_is_object(object, BUILTIN_HIT_OBJECT))
        return HIT_OBJECT;
    return type_is_object(object, BUILTIN_STREAM) ? STREAM : type_is_object(object, BUILTIN_RAY_QUERY) ? QUERY : 0;
}

const Intrinsic *find_method(Checker *checker, const Type *object, Name *name) {
    const Intrinsic *first = map_get(&checker->methods, (uintptr_t)name);
    if (!first) {
        first = first_row(name->text);
        map_put(checker->arena, &checker->methods, (uintptr_t)name, (void *)first);
    }
    return receivers_of(object) ? next_row(first, name->text, receivers_of(object)) : NULL;
}

/* One row, tried against one call. */
typedef struct Matching {
    Checker *checker;
    const Call *call;
    const Intrinsic *row;
    const Type *object;
    Expression *arguments[INTRINSIC_PARAMETERS]; /* By parameter. */
    const Type *shape;
    Component component;
} Matching;

static bool has_parameter(const Type *object, Pattern pattern) {
    int slot = pattern_slot(pattern);
    if (slot < 0)
        return true;
    IrResource texture = object->object->resource;
    switch (slot) {
    case TEXTURE_SAMPLER: return texture.kind != RESOURCE_SAMPLED_TEXTURE;
    case TEXTURE_OFFSET: return texture.shape < SHAPE_CUBE && !(texture.flags & RESOURCE_WRITABLE);
    case TEXTURE_SAMPLE: return texture.flags & RESOURCE_MULTISAMPLED;
    default: return true;
    }
}

static inline bool is_parameter(const Intrinsic *row, uint32_t index) {
    return index < INTRINSIC_PARAMETERS && row->patterns[1 + index];
}

static bool assign_arguments(const Intrinsic *row, const Call *call, Expression **arguments) {
    uint32_t used = 0;
    bool may_end = false;
    for (uint32_t i = 0; is_parameter(row, i); i++) {
        may_end |= (row->patterns[1 + i] & OPTIONAL) != 0;
        if (call->object && !has_parameter(call->object->type, row->patterns[1 + i]))
            continue;
        if (used == call->count)
            return may_end;
        arguments[i] = call->arguments[used++];
    }
    return used == call->count || row->rule == VARIADIC;
}

/* Slang has such atomics where the target does. */
static bool combines_floats(const Checker *checker, const Intrinsic *row) {
    Target target = checker->options->target;
    if (!is_slang(checker) || row->op != IR_ATOMIC)
        return false;
    if (row->immediate == COMBINE_ADD)
        return target == TARGET_SPIRV || target == TARGET_CUDA || target == TARGET_PTX;
    return target == TARGET_SPIRV && (row->immediate == COMBINE_MINIMUM || row->immediate == COMBINE_MAXIMUM);
}

/* Slang's functions take doubles, where the target has any such functions. */
static bool keeps_doubles(const Checker *checker, const Intrinsic *row) {
    return row->rule == REALS || (is_slang(checker) && !target_is_direct3d(checker->options->target));
}

/* COMPONENT_COUNT if the rule refuses it. */
static Component fit_component(const Checker *checker, const Intrinsic *row, Component found, Component natural) {
    ScalarKind scalar = component_scalar(natural);
    bool is_unsigned = !scalar_is_signed(scalar) && !scalar_is_float(scalar);
    /* A result that is computed from literals alone is still a literal. */
    bool stays_literal = pattern_source(row->patterns[0]) == SOURCE_GENERIC && component_is_literal(found) &&
                         !(ir_op_info[row->op].traits & IR_TRAIT_CONVERGENT);
    switch ((Rule)row->rule) {
    case SQUARE:
    case SINGLES:
    case REALS:
        if (stays_literal && found == COMPONENT_LITERAL_FLOAT)
            return found;
        return !scalar_is_float(scalar) || (natural == COMPONENT_DOUBLE && !keeps_doubles(checker, row))
                   ? COMPONENT_FLOAT
                   : natural;
    case DOUBLES_ONLY:
        if (is_slang(checker))
            return scalar_is_float(scalar) ? natural : COMPONENT_FLOAT;
        return found == COMPONENT_DOUBLE || component_is_literal(found) ? COMPONENT_DOUBLE : COMPONENT_COUNT;
    case INTEGERS:
        return scalar_is_integer(scalar) ? natural : row->op == IR_WAVE_REDUCE ? COMPONENT_COUNT : COMPONENT_INT;
    case INTEGERS_32: return is_unsigned ? COMPONENT_UINT : COMPONENT_INT;
    case INTEGERS_64: return is_unsigned ? COMPONENT_UINT64 : COMPONENT_INT64;
    case BITS_32:
        if (is_slang(checker) && scalar_is_integer(scalar) && scalar_bits(scalar) < 32)
            return is_unsigned ? COMPONENT_UINT : COMPONENT_INT;
        return found == COMPONENT_LITERAL_INT || natural == COMPONENT_BOOL ? COMPONENT_UINT
               : scalar_bits(scalar) == 32                                 ? natural
                                                                           : COMPONENT_COUNT;
    case BITS_16:
        return found == COMPONENT_LITERAL_INT     ? COMPONENT_UINT16
               : found == COMPONENT_LITERAL_FLOAT ? COMPONENT_FLOAT16
               : scalar_bits(scalar) == 16        ? natural
                                                  : COMPONENT_COUNT;
    case TARGET:
        return component_info[natural].rank >= 32 && (scalar_is_integer(scalar) || row->immediate == COMBINE_EXCHANGE ||
                                                      combines_floats(checker, row))
                   ? natural
                   : COMPONENT_COUNT;
    case PRODUCT:
    case NUMBERS:
        return natural == COMPONENT_BOOL                                                  ? COMPONENT_FLOAT
               : stays_literal && natural != COMPONENT_INT64 && natural != COMPONENT_UINT ? found
                                                                                          : natural;
    default: return stays_literal ? found : natural;
    }
}

/* Unlike an operator, an intrinsic spreads only a scalar, and cuts each dimension down on its own. */
static const Type *agreed_shape(TypeTable *types, const Type *so_far, const Type *type) {
    if (!so_far || so_far->kind == TYPE_SCALAR)
        return type;
    if (so_far->kind != type->kind || type->kind == TYPE_ENUM)
        return common_shape(so_far, type);
    uint32_t rows = so_far->rows < type->rows ? so_far->rows : type->rows;
    uint32_t columns = so_far->columns < type->columns ? so_far->columns : type->columns;
    return type->kind == TYPE_MATRIX ? type_matrix(types, type->component, rows, columns)
                                     : type_vector(types, type->component, columns);
}

/* Finds the component and the shape that the inputs agree on. */
static bool find_generic_type(Matching *matching) {
    const Expression *widest = NULL;
    for (uint32_t i = 0; is_parameter(matching->row, i); i++) {
        Pattern pattern = matching->row->patterns[1 + i];
        const Expression *argument = matching->arguments[i];
        bool shares_shape = pattern_shape(pattern) == PATTERN_SAME || pattern_shape(pattern) == PATTERN_VECTOR;
        bool shares_component = pattern_source(pattern) == SOURCE_GENERIC && !(widest && matching->row->rule == TARGET);
        if (!argument || pattern & OUT || (!shares_shape && !shares_component))
            continue;
        const Type *type = argument->type;
        if (!type_is_arithmetic(type))
            return false;
        if (shares_shape && matching->row->rule != PRODUCT &&
            !(matching->shape = agreed_shape(matching->checker->types, matching->shape, type)))
            return false;
        if (shares_component) {
            matching->component = widest ? common_component(matching->component, type->component) : type->component;
            widest = !widest ||
                             component_info[natural_component(argument)].rank >
                                 component_info[natural_component(widest)].rank ||
                             natural_component(argument) == COMPONENT_UINT
                         ? argument
                         : widest;
        }
    }
    if (widest) {
        Component natural = matching->component == COMPONENT_LITERAL_INT
                                ? natural_component(widest)
                                : component_without_literal(matching->component);
        matching->component = fit_component(matching->checker, matching->row, matching->component, natural);
    }
    return matching->component != COMPONENT_COUNT;
}

static const Type *shaped_type(const Matching *matching, PatternShape shape, Component component) {
    TypeTable *types = matching->checker->types;
    IrResource texture = matching->object ? matching->object->object->resource : (IrResource){0};
    switch (shape) {
    case PATTERN_SAME: return type_with_component(types, matching->shape, component);
    case PATTERN_VECTOR:
        return matching->shape->kind == TYPE_MATRIX && matching->shape->leaf_count > 4
                   ? NULL
                   : type_of_length(types, component, matching->shape->leaf_count);
    case PATTERN_3X4: return type_matrix(types, component, 3, 4);
    case PATTERN_4X3: return type_matrix(types, component, 4, 3);
    case PATTERN_PLANE: return type_of_length(types, component, texture_dimensions(texture.shape));
    case PATTERN_COORDINATE: return type_of_length(types, component, texture_coordinate_count(texture));
    case PATTERN_TEXEL:
        return type_of_length(types, component, texture_coordinate_count(texture) + texture_has_levels(texture));
    default: return type_of_length(types, component, shape);
    }
}

static const Type *own_type(Checker *checker, const Expression *argument) {
    const Type *type = argument->type;
    if (type_is_numeric(type))
        return type_with_component(checker->types, type, natural_component(argument));
    return type_is_buffer_view(type) ? type->element : type->kind < TYPE_SCALAR ? NULL : type;
}

static const Type *written_type(const Matching *matching, const Expression *argument, IntrinsicMatch *match) {
    Checker *checker = matching->checker;
    const Syntax *written = matching->call->callee->arguments;
    const Type *type = argument ? own_type(checker, argument) : type_scalar(checker->types, COMPONENT_UINT);
    if (written)
        type = resolve_type(checker, written).type;
    /* DXC lays such a matrix out by the default alone, whatever its type says. */
    match->order = checker->options->is_row_major_by_default ? ORDER_ROW_MAJOR : ORDER_COLUMN_MAJOR;
    return type && type->is_complete && !type->holds_object && !type->holds_opaque &&
                   (type->kind != TYPE_ARRAY || type->count)
               ? type
               : NULL;
}

/* NULL if there is none that could fit. `argument` is NULL for the result. */
static const Type *type_of_pattern(const Matching *matching, Pattern pattern, const Expression *argument,
                                   IntrinsicMatch *match) {
    Checker *checker = matching->checker;
    switch (pattern_source(pattern)) {
    case SOURCE_FIXED: return shaped_type(matching, pattern_shape(pattern), pattern_component(pattern));
    case SOURCE_GENERIC: return shaped_type(matching, pattern_shape(pattern), matching->component);
    case SOURCE_TEXEL: return shaped_type(matching, pattern_shape(pattern), matching->object->element->component);
    case SOURCE_ELEMENT: return matching->object->element;
    case SOURCE_WRITTEN: return written_type(matching, argument, match);
    case SOURCE_ANYTHING: return own_type(checker, argument);
    case SOURCE_NAMED: return builtin_named(checker, named_types[pattern_component(pattern)]);
    case SOURCE_ANY_SAMPLER:
        return type_is_resource(argument->type, RESOURCE_SAMPLER) ? argument->type
                                                                  : builtin_named(checker, named_types[0]);
    default: return type_simple(checker->types, TYPE_VOID);
    }
}

/* The inner sizes are cut down to the smaller. A vector is a row on the left and a column on the right. */
static void type_product(const Matching *matching, IntrinsicMatch *match) {
    TypeTable *types = matching->checker->types;
    Component component = matching->component;
    const Type *left = matching->arguments[0]->type, *right = matching->arguments[1]->type;
    bool is_left_matrix = left->kind == TYPE_MATRIX, is_right_matrix = right->kind == TYPE_MATRIX;
    if (left->kind == TYPE_SCALAR || right->kind == TYPE_SCALAR) {
        match->types[0] = type_with_component(types, left, component);
        match->types[1] = type_with_component(types, right, component);
        match->result = match->types[left->kind == TYPE_SCALAR];
        return;
    }
    uint32_t right_rows = is_right_matrix ? right->rows : right->columns;
    uint32_t inner = left->columns < right_rows ? left->columns : right_rows;
    match->types[0] =
        is_left_matrix ? type_matrix(types, component, left->rows, inner) : type_vector(types, component, inner);
    match->types[1] =
        is_right_matrix ? type_matrix(types, component, inner, right->columns) : type_vector(types, component, inner);
    if (is_left_matrix && is_right_matrix)
        match->result = type_matrix(types, component, left->rows, right->columns);
    else if (is_left_matrix || is_right_matrix)
        match->result = type_vector(types, component, is_left_matrix ? left->rows : right->columns);
    else
        match->result = type_scalar(types, component);
}

static uint32_t size_count(const Type *object) {
    IrResource resource = object->object->resource;
    if (type_is_texture(object))
        return texture_size_count(resource) + !!(resource.flags & RESOURCE_MULTISAMPLED);
    return resource.kind == RESOURCE_STRUCTURED_BUFFER ? 2 : 1;
}

static bool find_types(Matching *matching, IntrinsicMatch *match) {
    Rule rule = matching->row->rule;
    if ((rule == SIZES || rule == LEVEL_SIZES) &&
        matching->call->count != size_count(matching->object) + (rule == SIZES ? 0 : 2))
        return false;
    if (!find_generic_type(matching))
        return false;
    if (rule == PRODUCT) {
        type_product(matching, match);
        return true;
    }
    for (uint32_t i = 0; is_parameter(matching->row, i); i++)
        if (matching->arguments[i] && !(match->types[i] = type_of_pattern(matching, matching->row->patterns[1 + i],
                                                                          matching->arguments[i], match)))
            return false;
    match->result = type_of_pattern(matching, matching->row->patterns[0], NULL, match);
    if (rule != TRANSPOSED && rule != SQUARE)
        return match->result != NULL;
    const Type *shape = matching->shape;
    if (rule == TRANSPOSED)
        match->result = type_matrix(matching->checker->types, matching->component, shape->columns, shape->rows);
    return rule == TRANSPOSED || shape->rows == shape->columns;
}

static Modifiers direction_of(Pattern pattern) {
    return (pattern & OUT ? MODIFIER(OUT) : 0) | ((pattern & INOUT) == INOUT ? MODIFIER(IN) : 0);
}

static IntrinsicMatch match_row(Checker *checker, const Intrinsic *row, const Call *call) {
    Matching matching = {checker, call, row, call->object ? call->object->type : NULL, {0}, NULL, COMPONENT_FLOAT};
    IntrinsicMatch match = {0};
    if (!assign_arguments(row, call, matching.arguments) || !find_types(&matching, &match))
        return match;
    for (uint32_t i = 0; is_parameter(row, i); i++) {
        Score score = match.types[i] ? score_argument(checker, matching.arguments[i], match.types[i],
                                                      direction_of(row->patterns[1 + i]))
                                     : 0;
        if (score == NO_MATCH)
            return match;
        match.score += score;
    }
    match.row = row;
    return match;
}

static IntrinsicMatch match_rows(Checker *checker, const Intrinsic *first, const Call *call) {
    uint32_t receivers = call->object ? receivers_of(call->object->type) : 0;
    IntrinsicMatch best = match_row(checker, first, call);
    for (const Intrinsic *row = first; (row = next_row(row + 1, first->name, receivers)) != NULL;) {
        IntrinsicMatch match = match_row(checker, row, call);
        if (match.row && (!best.row || match.score < best.score))
            best = match;
    }
    return best;
}

enum { MOST_REMEMBERED_ARGUMENTS = 4 };

/* All that a match depends on in HLSL, if the call has no type argument. */
typedef struct MatchKey {
    const Intrinsic *first;
    const Type *object, *arguments[MOST_REMEMBERED_ARGUMENTS];
    uint64_t natural_components; /* A byte for each argument. */
} MatchKey;

typedef struct RememberedMatch {
    MatchKey key;
    IntrinsicMatch match;
} RememberedMatch;

static bool has_match_key(const void *item, const void *wanted) {
    return memcmp(&((const RememberedMatch *)item)->key, wanted, sizeof(MatchKey)) == 0;
}

/* A shader calls few intrinsics, with few types, many times. */
IntrinsicMatch match_intrinsic(Checker *checker, const Intrinsic *first, const Call *call) {
    if (checker->slang || call->count > MOST_REMEMBERED_ARGUMENTS || !call->callee || call->callee->has_arguments)
        return match_rows(checker, first, call);
    MatchKey key = {.first = first, .object = call->object ? call->object->type : NULL};
    uint64_t hash = hash_pointer((uintptr_t)first, key.object);
    for (uint32_t i = 0; i < call->count; i++) {
        const Expression *argument = call->arguments[i];
        key.arguments[i] = argument->type;
        hash = hash_pointer(hash, argument->type);
        if (argument->type->component == COMPONENT_LITERAL_INT)
            key.natural_components |= (uint64_t)natural_component(argument) << 8 * i;
        /* A struct that is still incomplete may match later. */
        if (argument->type->kind == TYPE_STRUCT)
            return match_rows(checker, first, call);
    }
    RememberedMatch *known = set_find(&checker->intrinsic_matches, hash, has_match_key, &key);
    if (!known) {
        known = arena_allocate(checker->arena, sizeof *known);
        *known = (RememberedMatch){key, match_rows(checker, first, call)};
        set_add(checker->arena, &checker->intrinsic_matches, hash, known);
    }
    return known->match;
}

/* "T" stands for whatever depends on the arguments. */
static const char *pattern_name(const Matching *matching, Pattern pattern) {
    PatternSource source = pattern_source(pattern);
    bool is_shaped_by_call = pattern_shape(pattern) == PATTERN_SAME || pattern_shape(pattern) == PATTERN_VECTOR;
    if (source == SOURCE_ANY_SAMPLER)
        return "SamplerState";
    if (source == SOURCE_GENERIC && pattern_shape(pattern) > PATTERN_SCALAR && pattern_shape(pattern) < PATTERN_SAME)
        return format_string(matching->checker->arena, "vector<T, %d>", (int)pattern_shape(pattern));
    if (source != SOURCE_NAMED && source != SOURCE_ELEMENT && (source != SOURCE_FIXED || is_shaped_by_call))
        return "T";
    return name_of(matching->checker, type_of_pattern(matching, pattern, NULL, NULL));
}

void note_intrinsic_forms(Checker *checker, const Intrinsic *first, const Call *call) {
    const Type *object = first->receivers ? call->object->type : NULL;
    for (const Intrinsic *row = first; row; row = next_row(row + 1, first->name, object ? receivers_of(object) : 0)) {
        Matching matching = {.checker = checker, .call = call, .row = row, .object = object};
        Text text = {.arena = checker->arena};
        bool is_optional = false;
        for (const Pattern *pattern = row->patterns + 1; pattern <= row->patterns + INTRINSIC_PARAMETERS && *pattern;
             pattern++) {
            is_optional |= (*pattern & OPTIONAL) != 0;
            if (!object || has_parameter(object, *pattern))
                text_format(&text, "%s%s%s%s%s", text.length ? ", " : "", is_optional ? "[" : "",
                            (*pattern & INOUT) == INOUT ? "inout "
                            : *pattern & OUT            ? "out "
                                                        : "",
                            pattern_name(&matching, *pattern), is_optional ? "]" : "");
        }
        report_note(checker->context, call->location, "candidate: %s(%s)", row->name, text_string(&text));
    }
}

static Expression *pass_reference(Checker *checker, Expression *place, Rule rule) {
    const Expression *root = place_root(place);
    if (rule != TARGET)
        return place;
    if (!require_writable(checker, place))
        return checker->error;
    bool is_private = root->kind == EXPRESSION_VARIABLE && root->symbol->storage != STORAGE_GROUP_SHARED &&
                      !parameter_is_output(root->symbol);
    bool is_whole_scalar = place->type->leaf_count == 1 &&
                           !(place->kind == EXPRESSION_FIELD && place->symbol->bit_width) &&
                           (root->kind != EXPRESSION_TEXEL || root->type->leaf_count == 1);
    if (is_private || !is_whole_scalar)
        return FAIL(checker, place->location,
                    "an atomic operation needs a whole scalar in groupshared memory or in a writable resource");
    require_reference(place);
    return place;
}

Expression *call_intrinsic(Checker *checker, const IntrinsicMatch *match, const Call *call) {
    const Intrinsic *row = match->row;
    Expression *arguments[INTRINSIC_PARAMETERS] = {0};
    assign_arguments(row, call, arguments);
    uint32_t first = call->object != NULL, count = row->rule == VARIADIC ? call->count : INTRINSIC_PARAMETERS;
    while (row->rule != VARIADIC && count && !arguments[count - 1])
        count--;
    Expression *result = new_expression(checker, EXPRESSION_INTRINSIC, match->result, call->location, first + count);
    result->intrinsic = row;
    result->op = (uint16_t)match->order;
    if (first)
        result->operands[0] = call->object;
    for (uint32_t i = 0; i < count; i++) {
        Expression **operand = &result->operands[first + i];
        if (row->rule == VARIADIC && i)
            *operand = type_is_arithmetic(call->arguments[i]->type)
                           ? without_literal(checker, call->arguments[i])
                           : FAIL(checker, call->arguments[i]->location, "only numbers can be printed");
        else if (row->patterns[1 + i] & REFERENCE)
            *operand = pass_reference(checker, arguments[i], row->rule);
        else
            *operand = arguments[i]
                           ? pass_argument(checker, arguments[i], match->types[i], direction_of(row->patterns[1 + i]))
                           : NULL;
        if (*operand && is_error(*operand))
            return checker->error;
    }
    if (ir_op_info[row->op].traits & IR_TRAIT_WRITES)
        note_effect(checker);
    if (row->rule == PAYLOAD)
        require_external_type(checker, match->types[count - 1], call->arguments[count - 1]->location, "a payload");
    if (row->rule >= SINCE_6_9)
        return finish_direct3d_call(checker, result, row->rule == SINCE_6_9 ? 9 : 10);
    return row->rule == OF_NODE ? finish_node_call(checker, result) : result;
}

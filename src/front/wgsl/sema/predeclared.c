/* The names that every module starts with, and the types that they spell. */
#include "front/wgsl/sema/checker.h"

enum { FROM_TEMPLATE = SCALAR_COUNT };

typedef struct TypeName {
    const char *name;
    uint8_t kind, scalar;
    uint8_t count, rows;
    uint8_t variety, shape;
    bool is_arrayed;
} TypeName;

/* clang-format off */
#define NUMERIC(name, kind_, scalar_, count_, rows_) {name, .kind = kind_, .scalar = scalar_, .count = count_, .rows = rows_}
#define WITH_FLOATS(name, kind, count, rows) NUMERIC(name, kind, FROM_TEMPLATE, count, rows), \
    NUMERIC(name "f", kind, SCALAR_F32, count, rows), NUMERIC(name "h", kind, SCALAR_F16, count, rows)
#define VECTORS(count) WITH_FLOATS("vec" #count, TYPE_VECTOR, count, 0), \
    NUMERIC("vec" #count "i", TYPE_VECTOR, SCALAR_I32, count, 0), NUMERIC("vec" #count "u", TYPE_VECTOR, SCALAR_U32, count, 0)
#define MATRICES(count) WITH_FLOATS("mat" #count "x2", TYPE_MATRIX, count, 2), \
    WITH_FLOATS("mat" #count "x3", TYPE_MATRIX, count, 3), WITH_FLOATS("mat" #count "x4", TYPE_MATRIX, count, 4)
#define TEXTURE(name, variety, shape, is_arrayed) \
    {"texture_" name, TYPE_TEXTURE, SCALAR_F32, 0, 0, VARIETY_##variety, SHAPE_##shape, is_arrayed}

static const TypeName type_names[] = {
    NUMERIC("bool", TYPE_SCALAR, SCALAR_BOOL, 1, 0), NUMERIC("i32", TYPE_SCALAR, SCALAR_I32, 1, 0),
    NUMERIC("u32", TYPE_SCALAR, SCALAR_U32, 1, 0), NUMERIC("f32", TYPE_SCALAR, SCALAR_F32, 1, 0),
    NUMERIC("f16", TYPE_SCALAR, SCALAR_F16, 1, 0), NUMERIC("i8", TYPE_SCALAR, SCALAR_I8, 1, 0),
    NUMERIC("u8", TYPE_SCALAR, SCALAR_U8, 1, 0),
    VECTORS(2), VECTORS(3), VECTORS(4), MATRICES(2), MATRICES(3), MATRICES(4),
    NUMERIC("array", TYPE_ARRAY, FROM_TEMPLATE, 0, 0), {"atomic", .kind = TYPE_ATOMIC}, {"ptr", .kind = TYPE_POINTER},
    {"sampler", .kind = TYPE_SAMPLER}, {"sampler_comparison", TYPE_SAMPLER, .variety = VARIETY_COMPARISON},
    {"subgroup_matrix_left", TYPE_SUBGROUP_MATRIX, .variety = VARIETY_LEFT},
    {"subgroup_matrix_right", TYPE_SUBGROUP_MATRIX, .variety = VARIETY_RIGHT},
    {"subgroup_matrix_result", TYPE_SUBGROUP_MATRIX, .variety = VARIETY_RESULT},
    TEXTURE("1d", SAMPLED, 1D, false), TEXTURE("3d", SAMPLED, 3D, false),
    TEXTURE("2d", SAMPLED, 2D, false), TEXTURE("2d_array", SAMPLED, 2D, true),
    TEXTURE("cube", SAMPLED, CUBE, false), TEXTURE("cube_array", SAMPLED, CUBE, true),
    TEXTURE("depth_2d", DEPTH, 2D, false), TEXTURE("depth_2d_array", DEPTH, 2D, true),
    TEXTURE("depth_cube", DEPTH, CUBE, false), TEXTURE("depth_cube_array", DEPTH, CUBE, true),
    TEXTURE("multisampled_2d", MULTISAMPLED, 2D, false), TEXTURE("depth_multisampled_2d", DEPTH_MULTISAMPLED, 2D, false),
    TEXTURE("storage_1d", STORAGE, 1D, false), TEXTURE("storage_3d", STORAGE, 3D, false),
    TEXTURE("storage_2d", STORAGE, 2D, false), TEXTURE("storage_2d_array", STORAGE, 2D, true),
    TEXTURE("external", EXTERNAL, 2D, false),
};
/* clang-format on */

static const char *const class_phrases[] = {[PREDECLARED_TYPE] = "a type",
                                            [PREDECLARED_BUILTIN] = "a function",
                                            [PREDECLARED_SPACE] = "an address space",
                                            [PREDECLARED_ACCESS] = "an access mode",
                                            [PREDECLARED_FORMAT] = "a texel format",
                                            [PREDECLARED_ORDER] = "a matrix order"};

static bool claim(Name *name, const char *text, Predeclared class, uint32_t index) {
    if (text[0] != name->text[0] || text[1] != name->text[1] || strcmp(text, name->text) != 0)
        return false;
    name->flags = (uint16_t)(class << 8 | index);
    return true;
}

void wgsl_look_up_predeclared(Name *name) {
    bool is_found = name->flags || claim(name, "row_major", PREDECLARED_ORDER, false) ||
                    claim(name, "col_major", PREDECLARED_ORDER, true);
    for (uint32_t i = ADDRESS_FUNCTION; !is_found && i < ADDRESS_HANDLE; i++)
        is_found = claim(name, wgsl_space_names[i], PREDECLARED_SPACE, i);
    for (uint32_t i = ACCESS_READ; !is_found && i <= ACCESS_READ_WRITE; i++)
        is_found = claim(name, wgsl_access_names[i], PREDECLARED_ACCESS, i);
    for (uint32_t i = 0; !is_found && i < COUNT_OF(type_names); i++)
        is_found = claim(name, type_names[i].name, PREDECLARED_TYPE, i);
    for (uint32_t i = 0; !is_found && i < BUILTIN_COUNT; i++)
        is_found = claim(name, wgsl_builtins[i].name, PREDECLARED_BUILTIN, i);
    for (uint32_t i = 0; !is_found && i < TEXEL_FORMAT_COUNT; i++)
        is_found = claim(name, wgsl_texel_formats[i].name, PREDECLARED_FORMAT, i);
}

_Noreturn void wgsl_refuse_name(Checker *checker, const Expression *name, const char *wanted) {
    if (name->kind != EXPRESSION_NAME)
        REFUSE(checker, name->location, "expected %s", wanted);
    const Symbol *symbol = name->symbol;
    const char *found = !symbol                           ? class_phrases[predeclared_class(name)]
                        : symbol->kind == SYMBOL_FUNCTION ? "a function"
                        : symbol->kind == SYMBOL_VARIABLE ? "a variable"
                        : symbol->kind >= SYMBOL_STRUCT   ? "a type"
                                                          : "a value";
    if (!found)
        REFUSE(checker, name->location, "'%s' is not declared", name->name->text);
    REFUSE(checker, name->location, "'%s' is %s, not %s", name->name->text, found, wanted);
}

void wgsl_require_extension(Checker *checker, Extension extension, Location location, const char *user) {
    if (extension & ~checker->program->module.extensions)
        REFUSE(checker, location, "'%s' needs 'enable %s;'", user, wgsl_extension_name(extension));
}

void wgsl_check_template_count(Checker *checker, const Expression *name, uint32_t least, uint32_t most) {
    if (name->count < least || name->count > most)
        REFUSE(checker, name->location, "'%s' %s template arguments", name->name->text,
               !most                 ? "takes no"
               : name->count < least ? "has too few"
                                     : "has too many");
}

uint32_t wgsl_resolve_enumerant(Checker *checker, const Expression *name, Predeclared class) {
    if (predeclared_class(name) != class)
        wgsl_refuse_name(checker, name, class_phrases[class]);
    wgsl_check_template_count(checker, name, 0, 0);
    return predeclared_index(name);
}

Access wgsl_resolve_access(Checker *checker, AddressSpace space, const Expression *list, uint32_t index) {
    if (!list || index >= list->count)
        return space <= ADDRESS_WORKGROUP ? ACCESS_READ_WRITE : ACCESS_READ;
    const Expression *name = list->operands[index];
    Access access = wgsl_resolve_enumerant(checker, name, PREDECLARED_ACCESS);
    if (space != ADDRESS_STORAGE || access == ACCESS_WRITE)
        REFUSE(checker, name->location, "the '%s' address space cannot state the access mode '%s'",
               wgsl_space_names[space], name->name->text);
    return access;
}

void wgsl_check_store_type(Checker *checker, const Type *type, AddressSpace space, Access access, Location location) {
    static const uint16_t forbidden[] = {[ADDRESS_FUNCTION] = NOT_CONSTRUCTIBLE,
                                         [ADDRESS_PRIVATE] = NOT_CONSTRUCTIBLE,
                                         [ADDRESS_WORKGROUP] =
                                             HOLDS_RUN_TIME_ARRAY | HOLDS_SUBGROUP_MATRIX | HOLDS_OPAQUE,
                                         [ADDRESS_UNIFORM] = NOT_CONSTRUCTIBLE | NOT_HOST_SHAREABLE,
                                         [ADDRESS_STORAGE] = NOT_HOST_SHAREABLE,
                                         [ADDRESS_IMMEDIATE] = NOT_CONSTRUCTIBLE | NOT_HOST_SHAREABLE | HOLDS_ARRAY,
                                         [ADDRESS_HANDLE] = 0};
    if (type->holds & forbidden[space])
        REFUSE(checker, location, "the '%s' address space cannot hold '%s'", wgsl_space_names[space],
               spelled(checker, type));
    if (type->holds & HOLDS_ATOMIC && access != ACCESS_READ_WRITE)
        REFUSE(checker, location, "atomics need the access mode 'read_write'");
}

/* `allowed` has a bit for each kind. */
static ScalarKind resolve_scalar(Checker *checker, const Expression *user, uint32_t allowed) {
    const Type *type = wgsl_resolve_type(checker, user->operands[0]);
    if (type->kind != TYPE_SCALAR || !(allowed >> type->scalar & 1))
        REFUSE(checker, user->operands[0]->location, "'%s' cannot be made of '%s'", user->name->text,
               spelled(checker, type));
    return type->scalar;
}

static const Type *resolve_numeric(Checker *checker, const Expression *name, const TypeName *row) {
    ScalarKind scalar = row->scalar;
    bool has_template = row->scalar == FROM_TEMPLATE;
    wgsl_check_template_count(checker, name, has_template, has_template);
    if (has_template)
        scalar =
            resolve_scalar(checker, name, row->kind == TYPE_MATRIX ? 1 << SCALAR_F32 | 1 << SCALAR_F16 : UINT32_MAX);
    else if (scalar == SCALAR_F16)
        wgsl_require_extension(checker, EXTENSION_F16, name->location, name->name->text);
    else if (scalar_bits(scalar) == 8)
        REFUSE(checker, name->location, "only a subgroup matrix can be made of '%s'", name->name->text);
    return row->kind == TYPE_MATRIX ? wgsl_matrix_type(checker->types, scalar, row->count, row->rows)
                                    : vector_of(checker, scalar, row->count);
}

/* Gives 0 for one that depends on an override. */
static uint32_t resolve_count(Checker *checker, Expression *count, Phase latest) {
    wgsl_check_integer(checker, count, latest, "a count");
    if (is_constant(count) && (int64_t)count->value.number <= 0)
        REFUSE(checker, count->location, "a count must be greater than 0");
    return is_constant(count) ? (uint32_t)count->value.number : 0;
}

static void resolve_array(Checker *checker, const Expression *name, Type *type) {
    wgsl_check_template_count(checker, name, 1, 2);
    type->element = wgsl_resolve_type(checker, name->operands[0]);
    if (type->element->holds & (HOLDS_RUN_TIME_ARRAY | HOLDS_OVERRIDE_ARRAY | HOLDS_OPAQUE))
        REFUSE(checker, name->operands[0]->location, "an array cannot hold '%s'", spelled(checker, type->element));
    if (name->count == 2) {
        type->count = resolve_count(checker, name->operands[1], PHASE_OVERRIDE);
        type->count_override = type->count ? NULL : name->operands[1];
    }
}

static void resolve_pointer(Checker *checker, const Expression *name, Type *type) {
    wgsl_check_template_count(checker, name, 2, 3);
    type->space = wgsl_resolve_enumerant(checker, name->operands[0], PREDECLARED_SPACE);
    type->element = wgsl_resolve_type(checker, name->operands[1]);
    type->access = wgsl_resolve_access(checker, type->space, name, 2);
    wgsl_check_store_type(checker, type->element, type->space, type->access, name->location);
}

static void resolve_handle(Checker *checker, const Expression *name, Type *type) {
    bool is_sampled = type->variety == VARIETY_SAMPLED || type->variety == VARIETY_MULTISAMPLED;
    uint32_t count = type->variety == VARIETY_STORAGE ? 2 : is_sampled;
    wgsl_check_template_count(checker, name, count, count);
    if (is_sampled) {
        type->scalar = resolve_scalar(checker, name, 1 << SCALAR_F32 | 1 << SCALAR_I32 | 1 << SCALAR_U32);
    } else if (count) {
        type->format = wgsl_resolve_enumerant(checker, name->operands[0], PREDECLARED_FORMAT);
        type->access = wgsl_resolve_enumerant(checker, name->operands[1], PREDECLARED_ACCESS);
        type->scalar = wgsl_texel_formats[type->format].scalar;
    }
}

ScalarKind wgsl_resolve_matrix_component(Checker *checker, Expression *name) {
    const Expression *first = name->operands[0];
    if (predeclared_class(first) == PREDECLARED_TYPE && !first->count) {
        ScalarKind scalar = type_names[predeclared_index(first)].scalar;
        if (scalar == SCALAR_I8 || scalar == SCALAR_U8)
            return scalar;
    }
    return resolve_scalar(checker, name, ~(1u << SCALAR_BOOL));
}

static void resolve_subgroup_matrix(Checker *checker, Expression *name, Type *type) {
    wgsl_require_extension(checker, EXTENSION_SUBGROUP_MATRIX, name->location, name->name->text);
    wgsl_check_template_count(checker, name, 3, 3);
    type->scalar = wgsl_resolve_matrix_component(checker, name);
    type->count = resolve_count(checker, name->operands[1], PHASE_CONSTANT);
    type->rows = resolve_count(checker, name->operands[2], PHASE_CONSTANT);
}

const Type *wgsl_resolve_type(Checker *checker, Expression *name) {
    if (name->kind == EXPRESSION_NAME && name->symbol && name->symbol->kind >= SYMBOL_STRUCT) {
        wgsl_check_template_count(checker, name, 0, 0);
        return name->symbol->type;
    }
    if (predeclared_class(name) != PREDECLARED_TYPE)
        wgsl_refuse_name(checker, name, "a type");
    const TypeName *row = &type_names[predeclared_index(name)];
    if (row->kind <= TYPE_MATRIX)
        return resolve_numeric(checker, name, row);
    Type type = {.kind = row->kind,
                 .scalar = row->scalar,
                 .variety = row->variety,
                 .shape = row->shape,
                 .is_arrayed = row->is_arrayed,
                 .name = row->name};
    switch (row->kind) {
    case TYPE_ARRAY: resolve_array(checker, name, &type); break;
    case TYPE_POINTER: resolve_pointer(checker, name, &type); break;
    case TYPE_SUBGROUP_MATRIX: resolve_subgroup_matrix(checker, name, &type); break;
    case TYPE_ATOMIC:
        wgsl_check_template_count(checker, name, 1, 1);
        type.element = scalar_of(checker, resolve_scalar(checker, name, 1 << SCALAR_I32 | 1 << SCALAR_U32));
        break;
    default: resolve_handle(checker, name, &type);
    }
    return wgsl_intern_type(checker->types, type, name->location);
}

bool wgsl_names_generator(const Expression *name, Type *shape) {
    if (predeclared_class(name) != PREDECLARED_TYPE || name->count)
        return false;
    const TypeName *row = &type_names[predeclared_index(name)];
    *shape = (Type){.kind = row->kind, .count = row->count, .rows = row->rows};
    return row->scalar == FROM_TEMPLATE;
}

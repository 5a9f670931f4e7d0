#include "front/wgsl/sema/type.h"

#include "base/limits.h"

/* clang-format off */
const TexelFormat wgsl_texel_formats[TEXEL_FORMAT_COUNT] = {
    {"r8unorm", SCALAR_F32, FORMAT_R8}, {"r8snorm", SCALAR_F32, FORMAT_R8SNORM},
    {"r8uint", SCALAR_U32, FORMAT_R8UI}, {"r8sint", SCALAR_I32, FORMAT_R8I},
    {"r16unorm", SCALAR_F32, FORMAT_R16}, {"r16snorm", SCALAR_F32, FORMAT_R16SNORM},
    {"r16uint", SCALAR_U32, FORMAT_R16UI}, {"r16sint", SCALAR_I32, FORMAT_R16I},
    {"r16float", SCALAR_F32, FORMAT_R16F}, {"r32uint", SCALAR_U32, FORMAT_R32UI},
    {"r32sint", SCALAR_I32, FORMAT_R32I}, {"r32float", SCALAR_F32, FORMAT_R32F},
    {"rg8unorm", SCALAR_F32, FORMAT_RG8}, {"rg8snorm", SCALAR_F32, FORMAT_RG8SNORM},
    {"rg8uint", SCALAR_U32, FORMAT_RG8UI}, {"rg8sint", SCALAR_I32, FORMAT_RG8I},
    {"rg16unorm", SCALAR_F32, FORMAT_RG16}, {"rg16snorm", SCALAR_F32, FORMAT_RG16SNORM},
    {"rg16uint", SCALAR_U32, FORMAT_RG16UI}, {"rg16sint", SCALAR_I32, FORMAT_RG16I},
    {"rg16float", SCALAR_F32, FORMAT_RG16F}, {"rg32uint", SCALAR_U32, FORMAT_RG32UI},
    {"rg32sint", SCALAR_I32, FORMAT_RG32I}, {"rg32float", SCALAR_F32, FORMAT_RG32F},
    {"rgba8unorm", SCALAR_F32, FORMAT_RGBA8}, {"rgba8snorm", SCALAR_F32, FORMAT_RGBA8SNORM},
    {"rgba8uint", SCALAR_U32, FORMAT_RGBA8UI}, {"rgba8sint", SCALAR_I32, FORMAT_RGBA8I},
    {"rgba16unorm", SCALAR_F32, FORMAT_RGBA16}, {"rgba16snorm", SCALAR_F32, FORMAT_RGBA16SNORM},
    {"rgba16uint", SCALAR_U32, FORMAT_RGBA16UI}, {"rgba16sint", SCALAR_I32, FORMAT_RGBA16I},
    {"rgba16float", SCALAR_F32, FORMAT_RGBA16F}, {"rgba32uint", SCALAR_U32, FORMAT_RGBA32UI},
    {"rgba32sint", SCALAR_I32, FORMAT_RGBA32I}, {"rgba32float", SCALAR_F32, FORMAT_RGBA32F},
    {"bgra8unorm", SCALAR_F32, FORMAT_UNKNOWN}, {"rgb10a2uint", SCALAR_U32, FORMAT_RGB10A2UI},
    {"rgb10a2unorm", SCALAR_F32, FORMAT_RGB10A2}, {"rg11b10ufloat", SCALAR_F32, FORMAT_R11G11B10F},
};
/* clang-format on */

const char *const wgsl_space_names[] = {"",        "function", "private",   "workgroup",
                                        "uniform", "storage",  "immediate", "handle"};
const char *const wgsl_access_names[] = {"", "read", "write", "read_write"};

enum { STD140_ALIGNMENT = 16 };

static const Type *add_type(Types *types, Type type, uint64_t size, Location location) {
    if (size > UINT32_MAX || type.depth > LIMIT_NESTING)
        report_fatal(types->context, location,
                     size > UINT32_MAX ? "this type is larger than the limit of 4 GiB"
                                       : "this type is nested more deeply than the limit of %d",
                     LIMIT_NESTING);
    if (type.member_count > LIMIT_TYPE_MEMBERS)
        report_fatal(types->context, location, "this struct has more than %d members, with those of its members",
                     LIMIT_TYPE_MEMBERS);
    type.size = (uint32_t)size;
    type.id = types->count++;
    return arena_copy(&types->context->arena, &type, sizeof type);
}

const Type *wgsl_vector_type(Types *types, ScalarKind scalar, uint32_t width) {
    const Type **known = &types->vectors[scalar][width];
    if (*known)
        return *known;
    uint32_t size = scalar == SCALAR_F16 ? 2 : 4;
    Type type = {.kind = width == 1 ? TYPE_SCALAR : TYPE_VECTOR,
                 .scalar = scalar,
                 .count = width,
                 .element = width == 1 ? NULL : wgsl_vector_type(types, scalar, 1),
                 .holds = is_abstract(scalar) * HOLDS_ABSTRACT | (scalar == SCALAR_BOOL) * HOLDS_BOOL,
                 .alignment = size * (width == 3 ? 4 : width)};
    return *known = add_type(types, type, size * width, NO_LOCATION);
}

static void add_member(Type *type, const Type *member) {
    type->holds |= member->holds;
    type->member_count += member->member_count + (type->kind == TYPE_STRUCT);
    if (type->depth <= member->depth)
        type->depth = member->depth + 1;
}

static uint64_t lay_out_struct(Type *type) {
    uint64_t end = 0;
    for (uint32_t i = 0; i < type->count && end <= UINT32_MAX; i++) {
        Symbol *member = type->members[i];
        const Attribute *align = find_attribute_of(member, ATTRIBUTE_ALIGN),
                        *size = find_attribute_of(member, ATTRIBUTE_SIZE);
        uint32_t alignment = align ? align->number : member->type->alignment;
        end = round_up(end, alignment);
        member->offset = (uint32_t)end;
        end += size ? size->number : member->type->size;
        type->alignment = alignment > type->alignment ? alignment : type->alignment;
        add_member(type, member->type);
        if (member->type->kind >= TYPE_MATRIX && (member->offset | member->type->size) % STD140_ALIGNMENT)
            type->holds |= HOLDS_TIGHT_LAYOUT;
    }
    return round_up(end, type->alignment);
}

const Type *wgsl_struct_type(Types *types, const Symbol *declaration) {
    SymbolList members = declaration->global->members;
    Type type = {
        .kind = TYPE_STRUCT, .count = members.count, .members = members.items, .name = declaration->name->text};
    uint64_t size = lay_out_struct(&type);
    return add_type(types, type, size, declaration->location);
}

static void add_result_members(Types *types, Type *type) {
    static const char *const names[][3] = {[VARIETY_FREXP] = {"frexp", "fract", "exp"},
                                           [VARIETY_MODF] = {"modf", "fract", "whole"},
                                           [VARIETY_EXCHANGE] = {"atomic_compare_exchange", "old_value", "exchanged"}};
    Arena *arena = &types->context->arena;
    const Type *first = type->element;
    ScalarKind second = type->variety == VARIETY_MODF       ? first->scalar
                        : type->variety == VARIETY_EXCHANGE ? SCALAR_BOOL
                        : is_abstract(first->scalar)        ? ABSTRACT_INT
                                                            : SCALAR_I32;
    Symbol **members = NEW_ARRAY(arena, Symbol *, 2);
    for (uint32_t i = 0; i < 2; i++) {
        members[i] = NEW(arena, Symbol);
        members[i]->name = name_from(&types->context->names, names[type->variety][1 + i]);
        members[i]->type = i ? wgsl_vector_type(types, second, first->count) : first;
    }
    type->members = members;
    type->name = format_string(arena, "__%s_result_%s%s", names[type->variety][0],
                               first->count > 1 ? format_string(arena, "vec%u_", first->count) : "",
                               is_abstract(first->scalar) ? "abstract" : scalar_info[first->scalar].name);
}

/* Fills in what follows from the rest, and returns the size. */
static uint64_t derive(Types *types, Type *type) {
    switch (type->kind) {
    case TYPE_STRUCT: add_result_members(types, type); return lay_out_struct(type);
    case TYPE_ARRAY:
        type->holds = HOLDS_ARRAY | (type->count            ? 0
                                     : type->count_override ? HOLDS_OVERRIDE_ARRAY
                                                            : HOLDS_RUN_TIME_ARRAY);
        /* fall through */
    case TYPE_MATRIX:
        add_member(type, type->element);
        type->holds |= stride_of(type) % STD140_ALIGNMENT ? HOLDS_TIGHT_LAYOUT : 0;
        type->alignment = type->element->alignment;
        return (uint64_t)stride_of(type) * type->count;
    case TYPE_ATOMIC: type->holds = HOLDS_ATOMIC; break;
    case TYPE_SUBGROUP_MATRIX: type->holds = HOLDS_SUBGROUP_MATRIX; break;
    default: type->holds = HOLDS_OPAQUE;
    }
    return type->alignment = 4;
}

/* Counts are the same if they name the same override. */
static const void *count_identity(const Type *type) {
    const Expression *count = type->count_override;
    return count && count->kind == EXPRESSION_NAME ? (const void *)count->symbol : count;
}

static bool is_same_type(const void *item, const void *wanted) {
    return memcmp(item, wanted, offsetof(Type, count_override)) == 0 && count_identity(item) == count_identity(wanted);
}

const Type *wgsl_intern_type(Types *types, Type wanted, Location location) {
    if (wanted.element)
        wanted.scalar = wanted.element->scalar;
    uint64_t hash = hash_pointer(hash_bytes(&wanted, offsetof(Type, count_override)), count_identity(&wanted));
    const Type *type = set_find(&types->interned, hash, is_same_type, &wanted);
    if (!type) {
        uint64_t size = derive(types, &wanted);
        type = add_type(types, wanted, size, location);
        set_add(&types->context->arena, &types->interned, hash, (void *)type);
    }
    return type;
}

const Type *wgsl_matrix_type(Types *types, ScalarKind scalar, uint32_t columns, uint32_t rows) {
    const Type *column = wgsl_vector_type(types, scalar, rows);
    return wgsl_intern_type(types, (Type){.kind = TYPE_MATRIX, .count = columns, .element = column}, NO_LOCATION);
}

const Type *wgsl_result_struct(Types *types, Variety variety, const Type *argument) {
    return wgsl_intern_type(types, (Type){.kind = TYPE_STRUCT, .variety = variety, .count = 2, .element = argument},
                            NO_LOCATION);
}

const Type *wgsl_with_scalar(Types *types, const Type *type, ScalarKind scalar) {
    if (is_scalar_or_vector(type))
        return wgsl_vector_type(types, scalar, type->count);
    const Type *element = wgsl_with_scalar(types, type->element, scalar);
    return wgsl_intern_type(
        types, (Type){.kind = type->kind, .variety = type->variety, .count = type->count, .element = element},
        NO_LOCATION);
}

static const char *scalar_name(ScalarKind scalar) {
    return scalar == ABSTRACT_INT     ? "abstract-int"
           : scalar == ABSTRACT_FLOAT ? "abstract-float"
                                      : scalar_info[scalar].name;
}

static const char *array_name(Arena *arena, const Type *type) {
    const char *element = wgsl_type_name(arena, type->element);
    const Expression *count = type->count_override;
    if (count)
        return format_string(arena, "array<%s, %s>", element,
                             count->kind == EXPRESSION_NAME ? count->name->text : "...");
    return format_string(arena, type->count ? "array<%s, %u>" : "array<%s>", element, type->count);
}

const char *wgsl_type_name(Arena *arena, const Type *type) {
    if (!type)
        return "nothing";
    const char *scalar = scalar_name(type->scalar);
    switch (type->kind) {
    case TYPE_SCALAR: return scalar;
    case TYPE_VECTOR: return format_string(arena, "vec%u<%s>", type->count, scalar);
    case TYPE_MATRIX: return format_string(arena, "mat%ux%u<%s>", type->count, type->element->count, scalar);
    case TYPE_ARRAY: return array_name(arena, type);
    case TYPE_ATOMIC: return format_string(arena, "atomic<%s>", scalar);
    case TYPE_SUBGROUP_MATRIX:
        return format_string(arena, "%s<%s, %u, %u>", type->name, scalar, type->count, type->rows);
    case TYPE_POINTER:
        return format_string(arena, "ptr<%s, %s, %s>", wgsl_space_names[type->space],
                             wgsl_type_name(arena, type->element), wgsl_access_names[type->access]);
    default: break;
    }
    if (type->variety == VARIETY_STORAGE)
        return format_string(arena, "%s<%s, %s>", type->name, wgsl_texel_formats[type->format].name,
                             wgsl_access_names[type->access]);
    bool has_texel_type = type->variety == VARIETY_SAMPLED || type->variety == VARIETY_MULTISAMPLED;
    return has_texel_type ? format_string(arena, "%s<%s>", type->name, scalar) : type->name;
}

/* Every gap in a struct is a member, so its layout does not depend on the host's rules; static assertions confirm it.
 */
#include "reflect/header.h"

#include "base/map.h"
#include "base/word_list.h"

#include <stdlib.h>

typedef struct Header {
    Context *context;
    Arena *arena;
    Text *text;
    const char *prefix;
    Map names;   /* Those at file scope, by their Name. */
    Map structs; /* Declarators, by the address of their type. */
} Header;

/* A declaration without its name. */
typedef struct Declarator {
    const char *base, *bounds;
    unsigned size, alignment;
    const char *remark;
} Declarator;

typedef struct Member {
    const char *name;
    unsigned offset;
    Declarator declarator;
} Member;

typedef Array(Member) MemberList;

/* Names. */

static bool is_reserved(const char *word) {
    static const char words[] =
        " NULL alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char class co_await"
        " co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype default"
        " delete do double dynamic_cast else enum errno explicit export extern false float for friend goto if inline"
        " int linux long mutable namespace new noexcept not not_eq nullptr offsetof operator or or_eq private"
        " protected public register reinterpret_cast requires restrict return short signed sizeof static"
        " static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename"
        " typeof union unix unsigned using virtual void volatile while xor xor_eq int8_t int16_t int32_t int64_t"
        " uint8_t uint16_t uint32_t uint64_t char8_t char16_t char32_t wchar_t ";
    return is_in_word_list(words, word);
}

/* An identifier like `wanted` that neither the scope nor the file has yet. */
static const char *claim(Header *header, Map *scope, const char *wanted) {
    Text text = {.arena = header->arena};
    for (; *wanted; wanted++) {
        char letter = to_lower(*wanted);
        if (is_digit(letter) || (letter >= 'a' && letter <= 'z'))
            text_append_character(&text, *wanted);
        else if (!text.length || text.bytes[text.length - 1] != '_')
            text_append_character(&text, '_');
    }
    const char *stem = text_string(&text);
    for (unsigned suffix = 0;; suffix++) {
        Name *name =
            name_from(&header->context->names, suffix ? format_string(header->arena, "%s_%u", stem, suffix) : stem);
        if (!is_reserved(name->text) && !map_get(scope, (uintptr_t)name) && !map_get(&header->names, (uintptr_t)name)) {
            map_put(header->arena, scope, (uintptr_t)name, name);
            return name->text;
        }
    }
}

static const char *join(const Header *header, const char *first, const char *second) {
    return format_string(header->arena, "%s_%s", first, second);
}

static const char *global_name(Header *header, const char *wanted) {
    return claim(header, &header->names, join(header, header->prefix, wanted));
}

static void print_constant(Header *header, const char *owner, const char *property, unsigned value) {
    text_format(header->text, "#define %s %uu\n", global_name(header, join(header, owner, property)), value);
}

/* Types. */

static void print_padding(Header *header, Map *scope, unsigned from, unsigned to) {
    if (from < to)
        text_format(header->text, "    uint8_t %s[%u];\n", claim(header, scope, "padding"), to - from);
}

/* It is at least `size` bytes long. Packing is for where the shader's rules are tighter than C's. */
static Declarator print_struct(Header *header, const char *wanted, MemberList members, unsigned size) {
    Declarator result = {global_name(header, wanted), "", size, 1, NULL};
    unsigned packing = 8, end = 0;
    Map scope = {0};
    ARRAY_EACH (i, members) {
        Member *member = &members.items[i];
        member->name = claim(header, &scope, member->name);
        while (member->offset % member->declarator.alignment % packing)
            packing /= 2;
        if (result.alignment < member->declarator.alignment)
            result.alignment = member->declarator.alignment;
        if (result.size < member->offset + member->declarator.size)
            result.size = member->offset + member->declarator.size;
    }
    while (result.size % result.alignment % packing)
        packing /= 2;
    bool is_packed = packing < result.alignment;
    result.alignment = is_packed ? packing : result.alignment;
    text_format(header->text, is_packed ? "\n#pragma pack(push, %u)\n" : "\n", packing);
    text_format(header->text, "typedef struct %s {\n", result.base);
    ARRAY_EACH (i, members) {
        const Member *member = &members.items[i];
        print_padding(header, &scope, end, member->offset);
        text_format(header->text, "    %s %s%s;%s\n", member->declarator.base, member->name, member->declarator.bounds,
                    member->declarator.remark ? member->declarator.remark : "");
        end = member->offset + member->declarator.size;
    }
    print_padding(header, &scope, end, result.size);
    text_format(header->text, "} %s;\n%s", result.base, is_packed ? "#pragma pack(pop)\n" : "");
    ARRAY_EACH (i, members)
        text_format(header->text, "static_assert(offsetof(%s, %s) == %u, \"the shader's offset\");\n", result.base,
                    members.items[i].name, members.items[i].offset);
    text_format(header->text, "static_assert(sizeof(%s) == %u, \"the shader's size\");\n", result.base, result.size);
    return result;
}

/* A vector or a matrix as the array that it is stored as. Other types come back as they are. */
static const RefractType *as_array(const Header *header, const RefractType *type) {
    if (type->kind != REFRACT_TYPE_VECTOR && type->kind != REFRACT_TYPE_MATRIX)
        return type;
    RefractType *parts = NEW_ARRAY(header->arena, RefractType, 3), *scalar = &parts[2];
    unsigned length = type->kind == REFRACT_TYPE_VECTOR ? 1 : type->is_row_major ? type->column_count : type->count;
    const char *bits = strpbrk(type->element->name, "1368");
    *scalar = *type->element;
    scalar->size = bits ? (unsigned)strtoul(bits, NULL, 10) / 8 : type->stride < 4 * length ? 1 : 4;
    parts[0] = (RefractType){REFRACT_TYPE_ARRAY, .element = scalar, .count = type->count, .stride = type->stride};
    if (type->kind == REFRACT_TYPE_MATRIX) {
        parts[1] = (RefractType){REFRACT_TYPE_ARRAY, .element = scalar, .count = length, .stride = scalar->size};
        parts[0].element = &parts[1];
        parts[0].count = type->is_row_major ? type->count : type->column_count;
    }
    return parts;
}

static Declarator declarator_of(Header *header, const RefractType *type);

/* An element with the gap after it. Numbers get further components, and anything else a struct. */
static Declarator padded(Header *header, const RefractType *type, unsigned stride) {
    Declarator element = declarator_of(header, type);
    if (element.size >= stride)
        return element;
    const RefractType *scalar = as_array(header, type);
    if (scalar->kind == REFRACT_TYPE_ARRAY && scalar->stride == scalar->element->size)
        scalar = scalar->element;
    if (scalar->kind == REFRACT_TYPE_SCALAR && stride % scalar->size == 0) {
        element.bounds = format_string(header->arena, "[%u]", stride / scalar->size);
        element.size = stride;
        return element;
    }
    Member value = {"value", 0, element};
    return print_struct(header, join(header, type->name ? type->name : "array", "Padded"),
                        (MemberList){&value, element.size ? 1 : 0, 1}, stride);
}

static Declarator array_declarator(Header *header, const RefractType *array, unsigned count) {
    Declarator result = padded(header, array->element, array->stride);
    result.bounds = format_string(header->arena, "[%u]%s", count, result.bounds);
    result.size *= count;
    return result;
}

/* Direct3D puts a member in the gap after an array's last element, which then becomes a member of its own. */
static void add_member(Header *header, MemberList *members, const char *name, const RefractType *type, unsigned offset,
                       unsigned end) {
    const RefractType *array = as_array(header, type);
    bool is_split = array->kind == REFRACT_TYPE_ARRAY && array->count && array->count * array->stride > end - offset;
    Declarator declarator = is_split ? array_declarator(header, array, array->count - 1) : declarator_of(header, type);
    if (declarator.size)
        ARRAY_PUSH(header->arena, *members, (Member){name, offset, declarator});
    if (is_split)
        add_member(header, members, declarator.size ? join(header, name, "last") : name, array->element,
                   offset + declarator.size, end);
}

static int compare_offsets(const void *left_item, const void *right_item) {
    const RefractVariable *left = *(const RefractVariable *const *)left_item,
                          *right = *(const RefractVariable *const *)right_item;
    if (left->binding->index != right->binding->index)
        return left->binding->index < right->binding->index ? -1 : 1;
    if (left->binding->count != right->binding->count)
        return left->binding->count < right->binding->count ? -1 : 1;
    /* Each libc leaves equals in an order of its own. */
    return strcmp(left->name ? left->name : "", right->name ? right->name : "");
}

/* `end` is where whatever follows may start. A struct without data has a size of 0, and is not printed. */
static Declarator print_fields(Header *header, const char *name, const RefractVariable *const *fields, size_t count,
                               unsigned size, unsigned end) {
    MemberList members = {0};
    if (!count)
        return (Declarator){"uint8_t", "", 0, 1, NULL};
    const RefractVariable **sorted = arena_copy(header->arena, (const void *)fields, count * sizeof(RefractVariable *));
    qsort((void *)sorted, count, sizeof(RefractVariable *), compare_offsets);
    for (size_t i = 0; i < count; i++)
        add_member(header, &members, sorted[i]->name ? sorted[i]->name : "base", sorted[i]->type,
                   sorted[i]->binding->index, i + 1 < count ? sorted[i + 1]->binding->index : end);
    return members.count ? print_struct(header, name, members, size) : print_fields(header, name, NULL, 0, 0, 0);
}

static Declarator scalar_declarator(const Header *header, const RefractType *scalar) {
    const char *name = format_string(header->arena, "%sint%u_t", *scalar->name == 'i' ? "" : "u", 8 * scalar->size);
    if (*scalar->name == 'f' && scalar->size > 2)
        name = scalar->size == 8 ? "double" : "float";
    const char *remark = *scalar->name == 'b'                        ? " /* bool */"
                         : *scalar->name == 'f' && scalar->size == 2 ? " /* half */"
                                                                     : NULL;
    return (Declarator){name, "", scalar->size, scalar->size, remark};
}

static Declarator declarator_of(Header *header, const RefractType *type) {
    const RefractType *array = as_array(header, type);
    if (type->kind == REFRACT_TYPE_SCALAR)
        return scalar_declarator(header, type);
    if (array->kind == REFRACT_TYPE_ARRAY && (array->count || !array->size)) {
        Declarator result = array_declarator(header, array, array->count);
        if (type->kind == REFRACT_TYPE_MATRIX)
            result.remark = type->is_row_major ? " /* By rows. */" : " /* By columns. */";
        return result;
    }
    if (type->kind != REFRACT_TYPE_STRUCT) /* A handle in the parameters of CUDA or C. */
        return (Declarator){"uint64_t", format_string(header->arena, "[%u]", type->size / 8), type->size, 8,
                            " /* A resource. */"};
    const Declarator *known = map_get(&header->structs, (uintptr_t)type);
    if (known)
        return *known;
    Declarator result =
        print_fields(header, type->name ? type->name : "Struct", type->fields, type->count, type->size, type->size);
    map_put(header->arena, &header->structs, (uintptr_t)type, arena_copy(header->arena, &result, sizeof result));
    return result;
}

/* Parameters. */

static void print_element(Header *header, const char *name, const RefractType *element, unsigned stride) {
    Declarator declarator = padded(header, element, stride);
    if (declarator.size)
        text_format(header->text, "\ntypedef %s %s%s;%s\n", declarator.base,
                    global_name(header, join(header, name, "Element")), declarator.bounds,
                    declarator.remark ? declarator.remark : "");
    print_constant(header, name, "STRIDE", stride);
}

static void print_contents(Header *header, const char *name, const RefractType *type) {
    while (type->kind == REFRACT_TYPE_ARRAY)
        type = type->element;
    if (type->kind == REFRACT_TYPE_RESOURCE && strcmp(type->name, "structuredBuffer") == 0)
        print_element(header, name, type->element, type->stride);
    if (type->kind != REFRACT_TYPE_CONSTANT_BUFFER && type->kind != REFRACT_TYPE_TEXTURE_BUFFER)
        return;
    const RefractType *contents = type->element;
    const RefractVariable *last = contents->count ? contents->fields[contents->count - 1] : NULL;
    bool is_open = last && last->type->kind == REFRACT_TYPE_ARRAY && !last->type->count;
    print_fields(header, join(header, name, "Contents"), contents->fields, contents->count - is_open,
                 is_open ? last->binding->index : contents->size, UINT32_MAX);
    if (is_open) {
        print_element(header, name, last->type->element, last->type->stride);
        print_constant(header, name, "ELEMENTS_OFFSET", last->binding->index);
    }
}

static void print_binding(Header *header, const char *name, const RefractBinding *binding) {
    static const char *const properties[][2] = {[REFRACT_BINDING_DESCRIPTOR] = {"BINDING", "SET"},
                                                [REFRACT_BINDING_SPECIALIZATION_CONSTANT] = {"ID", NULL},
                                                [REFRACT_BINDING_CONSTANT_BUFFER] = {"REGISTER", "SPACE"},
                                                [REFRACT_BINDING_SHADER_RESOURCE] = {"REGISTER", "SPACE"},
                                                [REFRACT_BINDING_UNORDERED_ACCESS] = {"REGISTER", "SPACE"},
                                                [REFRACT_BINDING_SAMPLER] = {"REGISTER", "SPACE"},
                                                [REFRACT_BINDING_UNIFORM] = {"OFFSET", NULL}};
    for (int i = 0; binding && binding->kind < COUNT_OF(properties) && i < 2 && properties[binding->kind][i]; i++)
        print_constant(header, name, properties[binding->kind][i], i ? binding->space : binding->index);
}

static void print_locations(Header *header, const char *name, const RefractVariable *input, unsigned first) {
    const RefractType *type = input->type;
    if (!input->binding || input->binding->kind != REFRACT_BINDING_VARYING_INPUT)
        return;
    if (type->kind != REFRACT_TYPE_STRUCT)
        print_constant(header, name, "LOCATION", first + input->binding->index);
    for (unsigned i = 0; type->kind == REFRACT_TYPE_STRUCT && i < type->count; i++)
        print_locations(header, type->fields[i]->name ? join(header, name, type->fields[i]->name) : name,
                        type->fields[i], first + input->binding->index);
}

/* `entry_point` is NULL for those at global scope. Values that are declared on their own share a buffer or a block. */
static void print_parameters(Header *header, const RefractEntryPoint *entry_point,
                             const RefractVariable *const *parameters, size_t count) {
    Array(const RefractVariable *) gathered[2] = {{0}}; /* In a block, and in a buffer. */
    for (size_t i = 0; i < count; i++) {
        const RefractVariable *parameter = parameters[i];
        const char *own = parameter->name ? parameter->name : "parameter";
        const char *name = entry_point ? join(header, entry_point->name, own) : own;
        if (parameter->binding && parameter->binding->kind == REFRACT_BINDING_UNIFORM)
            ARRAY_PUSH(header->arena, gathered[parameter->buffer != NULL], parameter);
        print_contents(header, name, parameter->type);
        print_binding(header, name, parameter->binding);
        print_binding(header, join(header, name, "COUNTER"), parameter->counter);
        if (entry_point && strcmp(entry_point->stage, "vertex") == 0)
            print_locations(header, name, parameter, 0);
    }
    for (int i = 0; i < 2; i++) {
        const char *kind = i ? "Uniforms" : "Parameters",
                   *name = entry_point ? join(header, entry_point->name, kind) : kind;
        print_fields(header, name, gathered[i].items, gathered[i].count, 0, UINT32_MAX);
        if (gathered[i].count)
            print_binding(header, name, gathered[i].items[0]->buffer);
    }
}

void reflect_print_header(Context *context, Text *text, const RefractReflection *reflection, const char *path) {
    for (const char *slash; (slash = strpbrk(path, "/\\"));)
        path = slash + 1;
    const char *dot = strrchr(path, '.');
    bool starts_with_letter = to_lower(*path) >= 'a' && to_lower(*path) <= 'z';
    Header header = {context, &context->arena, text,
                     .prefix = format_string(&context->arena, "%s%.*s", starts_with_letter ? "" : "shader_",
                                             (int)(dot ? (size_t)(dot - path) : strlen(path)), path)};
    const char *guard = global_name(&header, "REFLECTION_H");
    text_format(text,
                "/* A shader's buffers and bindings, written by Refract. */\n#ifndef %s\n#define %s\n\n"
                "#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>\n\n",
                guard, guard);
    print_parameters(&header, NULL, reflection->parameters, reflection->parameter_count);
    for (size_t i = 0; i < reflection->entry_point_count; i++) {
        const RefractEntryPoint *entry_point = reflection->entry_points[i];
        print_parameters(&header, entry_point, entry_point->parameters, entry_point->parameter_count);
        for (int axis = 0; axis < 3 && entry_point->group_size[0]; axis++)
            print_constant(&header, entry_point->name, format_string(header.arena, "GROUP_SIZE_%c", "XYZ"[axis]),
                           entry_point->group_size[axis]);
    }
    text_append(text, "\n#endif\n");
}

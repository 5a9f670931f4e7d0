/* The bindings, and the variables and types in buffers, from DXIL's metadata. */
#include "base/rounding.h"
#include "compat/dxcompiler/reflection.h"
#include "target/dxil/summary.h"

/* Direct3D's numbers. */
enum { CLASS_SCALAR, CLASS_VECTOR, CLASS_MATRIX_ROWS, CLASS_MATRIX_COLUMNS, CLASS_STRUCT = 5 };
enum { BUFFER_CONSTANT, BUFFER_TEXTURE, BUFFER_STRUCTURED = 3 };
enum { VARIABLE_IS_USED = 2, REGISTER_SIZE = 16 };

/* DXIL's, in the annotation of a member and in the list for a resource. */
enum { TAG_MATRIX = 2, TAG_OFFSET, TAG_NAME = 6, TAG_SCALAR, TAG_USED = 9, TAG_VECTOR_SIZE = 13 };
enum { AT_ID, AT_SYMBOL, AT_NAME, AT_SPACE, AT_FIRST, AT_COUNT, AT_KIND, AT_SAMPLE_COUNT, AT_HAS_COUNTER };

static const Metadata *tagged(const Reflection *reflection, const Metadata *list, uint32_t tag) {
    return tagged_metadata(&reflection->bitcode, list, tag);
}

static const Shape *without_arrays(const Shape *shape) {
    while (shape->kind == SHAPE_ARRAY)
        shape = shape->element;
    return shape;
}

static bool has_16_bit_types(const Reflection *reflection) {
    enum { NATIVE_PRECISION_FLAG = 23 };
    return reflection->shader_flags >> NATIVE_PRECISION_FLAG & 1;
}

/* Structs may share their members so as to stand for a tree of any size. */
static void count_type(Reflection *reflection, uint32_t depth) {
    enum { MOST_TYPES = 1 << 22, DEEPEST = 256 };
    if (++reflection->type_count > MOST_TYPES || depth > DEEPEST)
        report_fatal(reflection->context, NO_LOCATION, "the types are too large to reflect");
}

typedef struct Extent {
    uint32_t size, alignment;
} Extent;

/* In a structured buffer. */
static Extent extent_of(Reflection *reflection, const Shape *shape, uint32_t depth) {
    count_type(reflection, depth);
    if (shape->kind == SHAPE_ARRAY || shape->kind == SHAPE_VECTOR) {
        Extent element = extent_of(reflection, shape->element, depth + 1);
        return (Extent){element.size * shape->count, element.alignment};
    }
    uint32_t size = shape->count == 64 ? 8 : shape->count == 16 && has_16_bit_types(reflection) ? 2 : 4;
    Extent whole = shape->kind == SHAPE_STRUCT ? (Extent){0, 1} : (Extent){size, size};
    for (uint32_t i = 0; shape->kind == SHAPE_STRUCT && i < shape->count; i++) {
        Extent member = extent_of(reflection, shape->members[i], depth + 1);
        whole.size = round_up(whole.size, member.alignment) + member.size;
        whole.alignment = member.alignment > whole.alignment ? member.alignment : whole.alignment;
    }
    return (Extent){round_up(whole.size, whole.alignment), whole.alignment};
}

typedef struct Scalar {
    const char *name;
    uint8_t type, size;
} Scalar;

static Scalar scalar_of(const Reflection *reflection, uint64_t component) {
    static const Scalar scalars[] = {
        [DXIL_COMPONENT_INVALID] = {"", 0, 4},       [DXIL_COMPONENT_I1] = {"bool", 1, 4},
        [DXIL_COMPONENT_I16] = {"int16_t", 58, 2},   [DXIL_COMPONENT_U16] = {"uint16_t", 59, 2},
        [DXIL_COMPONENT_I32] = {"int", 2, 4},        [DXIL_COMPONENT_U32] = {"uint", 19, 4},
        [DXIL_COMPONENT_I64] = {"int64_t", 61, 8},   [DXIL_COMPONENT_U64] = {"uint64_t", 62, 8},
        [DXIL_COMPONENT_F16] = {"float16_t", 60, 2}, [DXIL_COMPONENT_F32] = {"float", 3, 4},
        [DXIL_COMPONENT_F64] = {"double", 39, 8}};
    static const Scalar minimums[] = {[DXIL_COMPONENT_I16] = {"min16int", 56, 4},
                                      [DXIL_COMPONENT_U16] = {"min16uint", 57, 4},
                                      [DXIL_COMPONENT_F16] = {"min16float", 54, 4}};
    if (component > DXIL_COMPONENT_F64)
        component = component > DXIL_COMPONENT_UNORM_F64
                        ? DXIL_COMPONENT_INVALID
                        : DXIL_COMPONENT_F16 + (component - DXIL_COMPONENT_SNORM_F16) / 2;
    return scalars[component].size == 2 && !has_16_bit_types(reflection) ? minimums[component] : scalars[component];
}

/* The annotation knows a matrix or a vector, where the shape may have only arrays. Gives the shape of one element. */
static const Shape *reflect_dimensions(const Reflection *reflection, TypeDescription *type, const Shape *shape,
                                       const Metadata *annotation) {
    enum { ROW_MAJOR = 1 };
    const Metadata *matrix = tagged(reflection, annotation, TAG_MATRIX);
    const Shape *element = without_arrays(shape);
    uint32_t stored = element->kind == SHAPE_VECTOR ? element->count : 1,
             stated = (uint32_t)tagged(reflection, annotation, TAG_VECTOR_SIZE)->number;
    type->rows = matrix->count ? number_at(reflection, matrix, 0) : 1;
    type->columns = matrix->count ? number_at(reflection, matrix, 1) : stated ? stated : stored;
    type->class = matrix->count
                      ? number_at(reflection, matrix, 2) == ROW_MAJOR ? CLASS_MATRIX_ROWS : CLASS_MATRIX_COLUMNS
                  : stated || element->kind == SHAPE_VECTOR ? CLASS_VECTOR
                                                            : CLASS_SCALAR;
    uint32_t total = stored, depth = 0, own = type->rows * type->columns;
    for (; shape != element; shape = shape->element, depth++)
        total *= shape->count;
    bool is_array = depth > (stored != own) || total != own;
    type->elements = is_array && own ? total / own : 0;
    return element;
}

static void reflect_numbers(Reflection *reflection, ReflectedType *reflected, const Metadata *annotation) {
    Arena *arena = &reflection->context->arena;
    TypeDescription *type = &reflected->description;
    Scalar scalar = scalar_of(reflection, tagged(reflection, annotation, TAG_SCALAR)->number);
    type->scalar = scalar.type;
    type->name = type->class == CLASS_VECTOR   ? format_string(arena, "%s%u", scalar.name, type->columns)
                 : type->class != CLASS_SCALAR ? format_string(arena, "%s%ux%u", scalar.name, type->rows, type->columns)
                 : strcmp(scalar.name, "uint") == 0 ? "dword"
                                                    : scalar.name;
    bool is_by_column = type->class == CLASS_MATRIX_COLUMNS;
    uint32_t line_size = (is_by_column ? type->rows : type->columns) * scalar.size;
    uint32_t line_count = (is_by_column ? type->columns : type->rows) * (type->elements ? type->elements : 1);
    reflected->size = round_up(line_size, REGISTER_SIZE) * (line_count - 1) + line_size;
}

static const char *struct_name(const char *name) {
    static const char *const prefixes[] = {"dx.alignment.legacy.", "hostlayout.", "struct."};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        name += after_prefix(name, prefixes[i]) ? strlen(prefixes[i]) : 0;
    return name;
}

/* Where a type is being described. */
typedef struct Setting {
    bool is_structured;
    uint32_t depth;
} Setting;

static ReflectedType reflect_type(Reflection *reflection, const Shape *shape, const Metadata *annotation,
                                  Setting setting);

static void reflect_members(Reflection *reflection, ReflectedType *reflected, const Shape *shape, Setting setting) {
    TypeDescription *type = &reflected->description;
    const Metadata *annotations = map_get(&reflection->annotations, (uintptr_t)shape);
    *type = (TypeDescription){
        .class = CLASS_STRUCT, .rows = 1, .elements = type->elements, .name = struct_name(shape->name)};
    reflected->members = NEW_ARRAY(&reflection->context->arena, ReflectedType, shape->count);
    for (uint32_t i = 0, end = 0; annotations && i < shape->count && i + 1 < annotations->count; i++) {
        const Metadata *annotation = node_at(reflection, annotations, i + 1);
        Extent extent =
            setting.is_structured ? extent_of(reflection, shape->members[i], setting.depth) : (Extent){0, 1};
        end = round_up(end, extent.alignment) + extent.size;
        ReflectedType *member = &reflected->members[type->member_count++];
        *member = reflect_type(reflection, shape->members[i], annotation,
                               (Setting){setting.is_structured, setting.depth + 1});
        member->member_name = text_of(tagged(reflection, annotation, TAG_NAME));
        TypeDescription *own = &member->description;
        own->offset =
            setting.is_structured ? end - extent.size : (uint32_t)tagged(reflection, annotation, TAG_OFFSET)->number;
        type->columns += own->columns * own->rows * (own->elements ? own->elements : 1);
        reflected->size = own->offset + member->size;
    }
    if (type->elements > 1)
        reflected->size += (type->elements - 1) * round_up(reflected->size, REGISTER_SIZE);
}

static ReflectedType reflect_type(Reflection *reflection, const Shape *shape, const Metadata *annotation,
                                  Setting setting) {
    count_type(reflection, setting.depth);
    ReflectedType reflected = {.base = {type_methods}};
    shape = reflect_dimensions(reflection, &reflected.description, shape, annotation);
    if (shape->kind == SHAPE_STRUCT && reflected.description.class == CLASS_SCALAR)
        reflect_members(reflection, &reflected, shape, setting);
    else
        reflect_numbers(reflection, &reflected, annotation);
    return reflected;
}

/* What the resource's symbol points to. */
static const Shape *resource_shape(const Reflection *reflection, const Metadata *resource) {
    const Shape *shape = node_at(reflection, resource, AT_SYMBOL)->shape;
    if (!shape || shape->kind != SHAPE_POINTER)
        report_fatal(reflection->context, NO_LOCATION, "a resource has no symbol");
    return shape->element;
}

static const Metadata *resource_property(const Reflection *reflection, const Metadata *resource, uint32_t tag) {
    return tagged(reflection, node_at(reflection, resource, resource->count - 1), tag);
}

static uint32_t stride_of(const Reflection *reflection, const Metadata *resource) {
    enum { TAG_STRIDE = 1 };
    return (uint32_t)resource_property(reflection, resource, TAG_STRIDE)->number;
}

static void reflect_variable(Reflection *reflection, ReflectedBuffer *buffer, const Shape *shape,
                             const Metadata *annotation, bool is_alone) {
    BufferDescription *whole = &buffer->description;
    ReflectedVariable *variable = &buffer->variables[whole->variable_count++];
    bool is_structured = whole->kind == BUFFER_STRUCTURED,
         is_used = is_alone || tagged(reflection, annotation, TAG_USED)->number;
    uint32_t first = whole->kind == BUFFER_CONSTANT ? 0 : UINT32_MAX;
    *variable = (ReflectedVariable){{variable_methods},
                                    .type = reflect_type(reflection, shape, annotation, (Setting){is_structured, 0}),
                                    .buffer = buffer};
    variable->description = (VariableDescription){
        .name = is_structured ? "$Element" : text_of(tagged(reflection, annotation, TAG_NAME)),
        .offset = is_structured ? 0 : (uint32_t)tagged(reflection, annotation, TAG_OFFSET)->number,
        .size = is_structured ? whole->size : variable->type.size,
        .flags = is_used ? VARIABLE_IS_USED : 0,
        .first_texture = first,
        .first_sampler = first};
    uint32_t end = round_up(variable->description.offset + variable->description.size, REGISTER_SIZE);
    if (whole->kind == BUFFER_TEXTURE && end > whole->size)
        whole->size = end;
}

static void reflect_buffer(Reflection *reflection, const Metadata *resource, uint32_t kind) {
    Arena *arena = &reflection->context->arena;
    const Shape *outer = resource_shape(reflection, resource), *shape = without_arrays(outer);
    const Metadata *annotations = map_get(&reflection->annotations, (uintptr_t)shape);
    Text name = {.arena = arena};
    text_append(&name, text_of(node_at(reflection, resource, AT_NAME)));
    for (const Shape *array = outer; kind == BUFFER_STRUCTURED && array != shape; array = array->element)
        text_append(&name, "[0]");
    uint32_t size = kind == BUFFER_STRUCTURED ? stride_of(reflection, resource)
                    : kind == BUFFER_CONSTANT ? round_up(number_at(reflection, resource, AT_KIND), REGISTER_SIZE)
                                              : 0;
    uint32_t count = annotations && shape->kind == SHAPE_STRUCT ? shape->count : 0;
    ReflectedBuffer *buffer = NEW(arena, ReflectedBuffer);
    *buffer =
        (ReflectedBuffer){{buffer_methods}, {name.bytes, kind, 0, size, 0}, NEW_ARRAY(arena, ReflectedVariable, count)};
    for (uint32_t i = 0; i < count; i++) {
        reflect_variable(reflection, buffer, shape->members[i], node_at(reflection, annotations, i + 1), count == 1);
        if (kind == BUFFER_CONSTANT && outer != shape)
            buffer->variables[i].type.description.elements = 1;
    }
    ARRAY_PUSH(arena, reflection->buffers, buffer);
}

/* A D3D_RESOURCE_RETURN_TYPE. */
static uint32_t return_type(uint64_t component) {
    enum { UNORM = 1, SNORM, SIGNED, UNSIGNED, FLOAT, MIXED, DOUBLE };
    static const uint8_t types[] = {MIXED, MIXED,  SIGNED, UNSIGNED, SIGNED, UNSIGNED, SIGNED, UNSIGNED, FLOAT,
                                    FLOAT, DOUBLE, SNORM,  UNORM,    SNORM,  UNORM,    SNORM,  UNORM};
    return component < COUNT_OF(types) ? types[component] : MIXED;
}

static void reflect_view(const Reflection *reflection, const Metadata *resource, bool is_writable,
                         BindingDescription *binding) {
    enum { TAG_COMPONENT_TYPE = 0, WITH_COUNTER = 11, COMPONENTS_SHIFT = 2 };
    /* For each kind: the D3D_SHADER_INPUT_TYPE as an SRV and as a UAV, the D3D_SRV_DIMENSION, and whether it has
     * samples. */
    static const struct {
        uint8_t kinds[2], dimension;
        bool counts_no_samples;
    } views[] = {[DXIL_KIND_TEXTURE_1D] = {{2, 4}, 2, true},
                 [DXIL_KIND_TEXTURE_1D_ARRAY] = {{2, 4}, 3, true},
                 [DXIL_KIND_TEXTURE_2D] = {{2, 4}, 4, true},
                 [DXIL_KIND_TEXTURE_2D_ARRAY] = {{2, 4}, 5, true},
                 [DXIL_KIND_TEXTURE_2D_MULTISAMPLED] = {{2, 4}, 6, false},
                 [DXIL_KIND_TEXTURE_2D_MULTISAMPLED_ARRAY] = {{2, 4}, 7, false},
                 [DXIL_KIND_TEXTURE_3D] = {{2, 4}, 8, true},
                 [DXIL_KIND_TEXTURE_CUBE] = {{2, 4}, 9, true},
                 [DXIL_KIND_TEXTURE_CUBE_ARRAY] = {{2, 4}, 10, true},
                 [DXIL_KIND_TYPED_BUFFER] = {{2, 4}, 1, true},
                 [DXIL_KIND_RAW_BUFFER] = {{7, 8}, 1, false},
                 [DXIL_KIND_STRUCTURED_BUFFER] = {{5, 6}, 1, false},
                 [DXIL_KIND_TEXTURE_BUFFER] = {{1, 1}, 0, false},
                 [DXIL_KIND_ACCELERATION_STRUCTURE] = {{12, 12}, 0, true},
                 [DXIL_KIND_FEEDBACK_TEXTURE_2D] = {{13, 13}, 4, true},
                 [DXIL_KIND_FEEDBACK_TEXTURE_2D_ARRAY] = {{13, 13}, 5, true}};
    uint32_t kind = number_at(reflection, resource, AT_KIND);
    kind = kind < COUNT_OF(views) ? kind : DXIL_KIND_INVALID;
    bool has_counter =
        is_writable && kind == DXIL_KIND_STRUCTURED_BUFFER && number_at(reflection, resource, AT_HAS_COUNTER);
    binding->kind = has_counter ? WITH_COUNTER : views[kind].kinds[is_writable];
    binding->dimension = views[kind].dimension;
    binding->sample_count = kind == DXIL_KIND_STRUCTURED_BUFFER ? stride_of(reflection, resource)
                            : views[kind].counts_no_samples     ? UINT32_MAX
                            : is_writable                       ? 0
                                                                : number_at(reflection, resource, AT_SAMPLE_COUNT);
    binding->flags = kind == DXIL_KIND_TEXTURE_BUFFER;
    if (kind != DXIL_KIND_TEXTURE_BUFFER)
        binding->return_type = return_type(resource_property(reflection, resource, TAG_COMPONENT_TYPE)->number);
    const Shape *shape = without_arrays(resource_shape(reflection, resource));
    if (kind <= DXIL_KIND_TYPED_BUFFER && shape->kind == SHAPE_STRUCT && shape->count &&
        shape->members[0]->kind == SHAPE_VECTOR)
        binding->flags = (shape->members[0]->count - 1) % 4 << COMPONENTS_SHIFT;
}

static void reflect_binding(Reflection *reflection, DxilResourceClass class, const Metadata *resource) {
    enum { SAMPLER = 3, IS_PACKED = 1, COMPARES = 2 };
    BindingDescription binding = {.name = text_of(node_at(reflection, resource, AT_NAME)),
                                  .first = number_at(reflection, resource, AT_FIRST),
                                  .count = number_at(reflection, resource, AT_COUNT),
                                  .space = number_at(reflection, resource, AT_SPACE),
                                  .id = number_at(reflection, resource, AT_ID)};
    if (binding.count == DXIL_UNBOUNDED && class != DXIL_CBV)
        binding.count = 0;
    if (class == DXIL_CBV) {
        binding.flags = IS_PACKED;
    } else if (class == DXIL_SAMPLER) {
        binding.kind = SAMPLER;
        binding.flags = number_at(reflection, resource, AT_KIND) == 1 ? COMPARES : 0;
    } else {
        reflect_view(reflection, resource, class == DXIL_UAV, &binding);
    }
    ARRAY_PUSH(&reflection->context->arena, reflection->bindings, binding);
}

static void find_annotations(Reflection *reflection) {
    enum { OF_STRUCTS };
    const Metadata *lists = named_metadata(&reflection->bitcode, "dx.typeAnnotations");
    for (uint32_t i = 0; i < lists->count; i++) {
        const Metadata *list = node_at(reflection, lists, i);
        for (uint32_t j = 1; number_at(reflection, list, 0) == OF_STRUCTS && j + 1 < list->count; j += 2)
            map_put(&reflection->context->arena, &reflection->annotations,
                    (uintptr_t)node_at(reflection, list, j)->shape, (void *)node_at(reflection, list, j + 1));
    }
}

/* Direct3D lists the classes in one order for bindings, and in another for buffers. */
void reflect_resources(Reflection *reflection) {
    static const DxilResourceClass binding_order[] = {DXIL_CBV, DXIL_SAMPLER, DXIL_SRV, DXIL_UAV},
                                   buffer_order[] = {DXIL_CBV, DXIL_UAV, DXIL_SRV};
    const Metadata *classes = node_at(reflection, named_metadata(&reflection->bitcode, "dx.resources"), 0);
    find_annotations(reflection);
    for (size_t i = 0; i < COUNT_OF(binding_order); i++) {
        const Metadata *resources = node_at(reflection, classes, binding_order[i]);
        for (uint32_t j = 0; j < resources->count; j++)
            reflect_binding(reflection, binding_order[i], node_at(reflection, resources, j));
    }
    for (size_t i = 0; i < COUNT_OF(buffer_order); i++) {
        const Metadata *resources = node_at(reflection, classes, buffer_order[i]);
        for (uint32_t j = 0; j < resources->count; j++) {
            const Metadata *resource = node_at(reflection, resources, j);
            uint32_t kind =
                buffer_order[i] == DXIL_CBV ? DXIL_KIND_CONSTANT_BUFFER : number_at(reflection, resource, AT_KIND);
            if (kind == DXIL_KIND_CONSTANT_BUFFER || kind == DXIL_KIND_TEXTURE_BUFFER ||
                kind == DXIL_KIND_STRUCTURED_BUFFER)
                reflect_buffer(reflection, resource,
                               kind == DXIL_KIND_CONSTANT_BUFFER  ? BUFFER_CONSTANT
                               : kind == DXIL_KIND_TEXTURE_BUFFER ? BUFFER_TEXTURE
                                                                  : BUFFER_STRUCTURED);
        }
    }
    reflection->description.buffer_count = reflection->buffers.count;
    reflection->description.binding_count = reflection->bindings.count;
}

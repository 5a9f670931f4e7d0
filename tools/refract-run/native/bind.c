/* Fills a kernel's blocks from its reflection and the pipeline's resources, runs it, and reads back. */
#include "base/text.h"
#include "document.h"
#include "native/device.h"
#include "native/texels.h"

enum { ALIGNMENT = 256 };

/* One element of a resource, as the device has it. */
typedef struct Copy {
    const Resource *resource;
    uint32_t element;
    uint64_t address; /* Or a texture's object. */
    Texels texels;    /* Without channels, it is the buffer's own bytes. */
    size_t size;
    Image *image;
    uint64_t counter;
} Copy;

typedef struct Binder {
    Arena *arena;
    const NativeDevice *device;
    const Pipeline *pipeline;
    Array(Copy) copies;
    const Sampler *first_sampler;
} Binder;

/* What reflection says of one parameter. */
typedef struct Parameter {
    const char *name;
    char register_class;
    uint32_t first_register, space;
    bool is_used;
} Parameter;

/* With room after it, as a GPU leaves, so that a small overrun by CUDA code harms nothing else. */
static uint8_t *allocate(Arena *arena, size_t size) {
    uint8_t *bytes = arena_allocate_zeroed(arena, size + 2 * (size_t)ALIGNMENT);
    return bytes + (ALIGNMENT - (uintptr_t)bytes % ALIGNMENT) % ALIGNMENT;
}

static bool says(Node mapping, const char *key, const char *text) {
    Node value = field(mapping, key);
    return is_present(value) && strcmp(read_text(value), text) == 0;
}

static uint32_t size_of(Node type) {
    Node sizes = field(type, "sizes");
    if (!list_length(sizes))
        refuse_at(type.place, "the type has no size: the reflection is not of C or CUDA code");
    return read_number(field(list_item(sizes, 0), "value"), 0, UINT32_MAX);
}

static char class_of(const ResourceKind *kind) {
    return kind->storage == STORAGE_CONSTANTS ? 'b'
           : kind->storage == STORAGE_SAMPLER ? 's'
           : kind->is_writable                ? 'u'
                                              : 't';
}

/* Turns `*element` of the parameter into that of the resource. A resource without a register goes by its name, or else
 * by its Vulkan binding. */
static const Resource *find_resource(const Binder *binder, const Parameter *parameter, uint32_t *element) {
    const Resource *by_binding = NULL;
    ARRAY_EACH (i, binder->pipeline->resources) {
        const Resource *resource = &binder->pipeline->resources.items[i];
        const Label *label = resource->buffer    ? &resource->buffer->label
                             : resource->sampler ? &resource->sampler->label
                                                 : NULL;
        uint32_t index = parameter->first_register + *element - resource->register_number;
        if (!label || class_of(resource->kind) != parameter->register_class)
            continue;
        if (resource->register_number != NOT_GIVEN) {
            if (index < resource->array_size &&
                (resource->space == NOT_GIVEN ? 0 : resource->space) == parameter->space) {
                *element = index;
                return resource;
            }
        } else if (*element < resource->array_size) {
            if (strcmp(label->name, parameter->name) == 0)
                return resource;
            if (resource->binding == parameter->first_register && resource->set == parameter->space)
                by_binding = resource;
        }
    }
    return by_binding;
}

static void report_missing(const Parameter *parameter) {
    if (parameter->is_used)
        fail("the shader uses '%s', but the pipeline has nothing at register %c%u of space %u", parameter->name,
             parameter->register_class, parameter->first_register, parameter->space);
}

static Texels own_texels(const Copy *copy) {
    const Buffer *buffer = copy->resource->buffer;
    return (Texels){buffer->bytes + (size_t)copy->element * buffer->size, format_scalar(buffer->format),
                    buffer->channels};
}

static size_t texel_count(const Copy *copy) {
    return copy->resource->buffer->size / buffer_texel_size(copy->resource->buffer);
}

static Texels declared_texels(Node type) {
    static const struct {
        const char *name;
        ScalarKind scalar;
    } scalars[] = {{"bool", SCALAR_U32},   {"int8", SCALAR_I8},     {"uint8", SCALAR_U8},    {"int16", SCALAR_I16},
                   {"uint16", SCALAR_U16}, {"int32", SCALAR_I32},   {"uint32", SCALAR_U32},  {"int64", SCALAR_I64},
                   {"uint64", SCALAR_U64}, {"float16", SCALAR_F16}, {"float32", SCALAR_F32}, {"float64", SCALAR_F64}};
    Node texel = required(field(type, "resultType"));
    Node scalar = says(texel, "kind", "vector") ? field(texel, "elementType") : texel;
    return (Texels){NULL, scalars[READ_CHOICE(field(scalar, "scalarType"), scalars)].scalar,
                    read_number_or(field(texel, "elementCount"), 1, 4, 1)};
}

static void upload_texels(Binder *binder, Copy *copy, Node type) {
    bool is_texture = copy->resource->kind->storage != STORAGE_TEXELS;
    Texels texels = declared_texels(type);
    if (is_texture && scalar_bits(texels.scalar) < 32)
        texels.scalar = scalar_kind_of(scalar_info[texels.scalar].class, 32);
    /* A gather may ask for any channel, and CUDA has no texels of three. */
    if (is_texture && (texels.channels == 3 || !copy->resource->kind->is_writable))
        texels.channels = scalar_bits(texels.scalar) == 64 ? texels.channels : 4;
    copy->size = texel_count(copy) * texel_size(texels);
    texels.bytes = allocate(binder->arena, copy->size);
    convert_texels(texels, own_texels(copy), texel_count(copy), true);
    copy->texels = texels;
    if (!is_texture) {
        copy->address = binder->device->upload(texels.bytes, copy->size);
        return;
    }
    const Sampler *sampler = copy->resource->sampler ? copy->resource->sampler : binder->first_sampler;
    Image image = {copy->resource, texels.scalar, texels.channels, texels.bytes, copy->size, sampler};
    copy->image = arena_copy(binder->arena, &image, sizeof image);
    copy->address = binder->device->create_texture(binder->arena, copy->image);
}

static void write_addresses(Binder *binder, const Buffer *buffer, uint8_t *bytes);

/* Parameters that name the same bytes share them. A constant buffer may be shorter than the shader's struct. */
static Copy *copy_of(Binder *binder, const Resource *resource, uint32_t element, Node type, size_t least_size) {
    ARRAY_EACH (i, binder->copies) {
        Copy *earlier = &binder->copies.items[i];
        if (earlier->resource == resource && earlier->element == element && !earlier->texels.channels &&
            earlier->size >= least_size)
            return earlier;
    }
    Copy copy = {.resource = resource, .element = element};
    if (resource->kind->storage > STORAGE_CONSTANTS) {
        upload_texels(binder, &copy, type);
    } else {
        copy.size = resource->buffer->size > least_size ? resource->buffer->size : least_size;
        copy.texels.bytes = allocate(binder->arena, copy.size);
        memcpy(copy.texels.bytes, own_texels(&copy).bytes, resource->buffer->size);
        write_addresses(binder, resource->buffer, copy.texels.bytes);
        copy.address = binder->device->upload(copy.texels.bytes, copy.size);
    }
    ARRAY_PUSH(binder->arena, binder->copies, copy);
    return &ARRAY_LAST(binder->copies);
}

static const Resource *resource_holding(Binder *binder, Buffer *buffer) {
    static const ResourceKind pointee = {.storage = STORAGE_RAW, .is_writable = true};
    ARRAY_EACH (i, binder->pipeline->resources)
        if (binder->pipeline->resources.items[i].buffer == buffer)
            return &binder->pipeline->resources.items[i];
    ARRAY_EACH (i, binder->copies)
        if (binder->copies.items[i].resource->buffer == buffer)
            return binder->copies.items[i].resource;
    return arena_copy(binder->arena, &(Resource){.kind = &pointee, .buffer = buffer}, sizeof(Resource));
}

static void write_addresses(Binder *binder, const Buffer *buffer, uint8_t *bytes) {
    ARRAY_EACH (i, buffer->pointees) {
        const Resource *resource =
            resource_holding(binder, &binder->pipeline->buffers.items[buffer->pointees.items[i]]);
        memcpy(bytes + i * sizeof(uint64_t), &copy_of(binder, resource, 0, (Node){0}, 0)->address, sizeof(uint64_t));
    }
}

static void read_back(const NativeDevice *device, const Copy *copy) {
    if (copy->image && device->download_texture)
        device->download_texture(copy->image, copy->address);
    else if (!copy->image && device->download)
        device->download(copy->texels.bytes, copy->size, copy->address);
    if (copy->texels.channels)
        convert_texels(own_texels(copy), copy->texels, texel_count(copy), false);
    else
        memcpy(own_texels(copy).bytes, copy->texels.bytes, copy->resource->buffer->size);
}

static Storage storage_of(Node type) {
    if (says(type, "kind", "samplerState"))
        return STORAGE_SAMPLER;
    if (says(type, "kind", "constantBuffer"))
        return STORAGE_CONSTANTS;
    if (says(type, "kind", "textureBuffer") || says(type, "baseShape", "structuredBuffer") ||
        says(type, "baseShape", "byteAddressBuffer"))
        return STORAGE_RAW;
    if (says(type, "baseShape", "textureBuffer"))
        return STORAGE_TEXELS;
    return says(type, "combined", "true") ? STORAGE_SAMPLED_TEXTURE : STORAGE_TEXTURE;
}

static uint64_t bind_sampler(const Binder *binder, const Sampler *sampler) {
    if (binder->device->create_sampler)
        return binder->device->create_sampler(binder->arena, sampler);
    size_t start = offsetof(Sampler, min_filter), end = offsetof(Sampler, comparison);
    if (memcmp((const char *)sampler + start, (const char *)binder->first_sampler + start, end - start) != 0)
        fail("the device lacks samplers apart from textures, so '%s' must be like '%s'", sampler->label.name,
             binder->first_sampler->label.name);
    return 0;
}

static void bind_handle(Binder *binder, const Parameter *parameter, uint32_t element, Node type, uint8_t *place) {
    const Resource *resource = find_resource(binder, parameter, &element);
    if (!resource) {
        report_missing(parameter);
        return;
    }
    if (resource->kind->storage != storage_of(type)) {
        if (parameter->is_used)
            refuse_at(resource->place, "a %s does not suit the shader's '%s'", resource->kind->name, parameter->name);
        return;
    }
    uint64_t words[4] = {0};
    size_t size = size_of(type) < sizeof words ? size_of(type) : sizeof words;
    if (resource->buffer) {
        Node contents = field(type, "elementType");
        Copy *copy = copy_of(binder, resource, element, type, is_present(contents) ? size_of(contents) : 0);
        if (size == sizeof words && !copy->counter)
            copy->counter = binder->device->upload(allocate(binder->arena, sizeof(uint32_t)), sizeof(uint32_t));
        words[0] = copy->address;
        words[1] = copy->texels.channels
                       ? texel_count(copy)
                       : resource->buffer->size / read_number_or(field(type, "stride"), 1, UINT32_MAX, 1);
        words[2] = copy->counter;
        words[3] = 1;
    } else {
        words[0] = bind_sampler(binder, resource->sampler);
    }
    memcpy(place, words, size);
}

/* `*next` counts the parameter's handles. `room` is how many bytes there are at `place`. */
static void bind_handles(Binder *binder, const Parameter *parameter, uint32_t *next, Node type, uint8_t *place,
                         size_t room) {
    if (size_of(type) > room)
        refuse_at(type.place, "'%s' does not fit its place", parameter->name);
    if (!says(type, "kind", "array")) {
        bind_handle(binder, parameter, (*next)++, type, place);
        return;
    }
    Node element = field(type, "elementType");
    uint32_t stride = read_number(field(type, "uniformStride"), 8, BLOCK_SIZE);
    uint32_t count = read_number(field(type, "elementCount"), 0, (uint32_t)room / stride);
    if (count) {
        for (uint32_t i = 0; i < count; i++)
            bind_handles(binder, parameter, next, element, place + (size_t)i * stride, stride);
        return;
    }
    uint32_t first = 0;
    const Resource *resource = find_resource(binder, parameter, &first);
    if (!resource || room < 2 * sizeof(uint64_t)) {
        report_missing(parameter);
        return;
    }
    uint8_t *table = allocate(binder->arena, (size_t)resource->array_size * stride);
    for (; *next < resource->array_size - first && count < resource->array_size; count++)
        bind_handles(binder, parameter, next, element, table + (size_t)count * stride, stride);
    memcpy(place, (uint64_t[]){binder->device->upload(table, (size_t)count * stride), count}, 2 * sizeof(uint64_t));
}

/* Uniforms that lie in a block are read in turn from a constant buffer, or else from the push constants. */
static void bind_data(Binder *binder, const Parameter *parameter, Node type, uint32_t *cursor, uint8_t *place) {
    uint32_t element = 0, size = size_of(type);
    const Resource *resource = find_resource(binder, parameter, &element);
    const uint8_t *bytes = resource ? resource->buffer->bytes : binder->pipeline->push_constants;
    uint32_t available = resource ? resource->buffer->size : binder->pipeline->push_constant_size;
    uint32_t alignment = read_number(field(list_item(field(type, "sizes"), 0), "alignment"), 1, ALIGNMENT);
    uint32_t start = (*cursor + alignment - 1) / alignment * alignment;
    *cursor = start + size;
    if (!available)
        report_missing(parameter);
    if (start < available)
        memcpy(place, bytes + start, size < available - start ? size : available - start);
}

static Parameter read_parameter(Node node, bool is_used) {
    static const char *const kinds[] = {"constantBuffer", "shaderResource", "unorderedAccess", "samplerState"};
    Node direct3d = field(node, "register");
    if (!is_present(direct3d)) /* Only what is unused has none. */
        return (Parameter){.name = read_text(field(node, "name"))};
    return (Parameter){read_text(field(node, "name")), "btus"[READ_CHOICE(field(direct3d, "kind"), kinds)],
                       read_number(field(direct3d, "index"), 0, UINT32_MAX),
                       read_number_or(field(direct3d, "space"), 0, UINT32_MAX, 0), is_used};
}

static bool holds_handles(Node type) {
    while (says(type, "kind", "array"))
        type = field(type, "elementType");
    return !says(type, "kind", "scalar") && !says(type, "kind", "vector") && !says(type, "kind", "matrix") &&
           !says(type, "kind", "struct");
}

static void bind_gathered(Binder *binder, Parameter parameter, uint8_t *place) {
    uint32_t element = 0;
    parameter.name = "$Globals";
    const Resource *resource = find_resource(binder, &parameter, &element);
    if (resource)
        memcpy(place, &copy_of(binder, resource, element, (Node){0}, BLOCK_SIZE)->address, sizeof(uint64_t));
    else
        report_missing(&parameter);
}

/* `uses` is the entry point's list of the globals' bindings, or absent for its own parameters. Returns the size. */
static uint32_t fill_block(Binder *binder, Kernel *kernel, Node parameters, Node uses, uint8_t *block) {
    uint32_t end = 0, cursor = 0;
    for (uint32_t i = 0; i < list_length(parameters); i++) {
        Node node = list_item(parameters, i), type = field(node, "type"), buffer = field(node, "bufferBinding");
        Node binding = is_present(buffer) ? buffer : field(node, "binding");
        if (!is_present(binding))
            continue;
        if (!says(binding, "kind", "uniform"))
            refuse_at(binding.place, "the reflection is not of a compute shader in C or CUDA");
        uint32_t size = is_present(buffer) ? sizeof(uint64_t) : size_of(type);
        uint32_t offset = read_number(field(binding, "offset"), 0, BLOCK_SIZE);
        if (size > BLOCK_SIZE - offset)
            fail("the device lacks room for more than %d bytes of parameters", BLOCK_SIZE);
        bool is_used = i >= list_length(uses) || !says(field(list_item(uses, i), "binding"), "used", "0");
        Parameter parameter = read_parameter(node, is_used);
        if (is_present(buffer))
            bind_gathered(binder, parameter, block + offset);
        else if (holds_handles(type))
            bind_handles(binder, &parameter, &(uint32_t){0}, type, block + offset, size);
        else if (parameter.register_class == 'b')
            bind_data(binder, &parameter, type, &cursor, block + offset);
        if (block == kernel->parameters)
            ARRAY_PUSH(binder->arena, kernel->arguments, block + offset);
        end = offset + size > end ? offset + size : end;
    }
    return end;
}

static Node find_entry_point(Node entry_points, const Shader *shader, const char *path) {
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < list_length(entry_points); i++) {
            Node entry_point = list_item(entry_points, i);
            if (says(entry_point, "name", round ? "main" : shader->label.name) && says(entry_point, "stage", "compute"))
                return entry_point;
        }
    }
    refuse_at(shader->label.place, "'%s' has no compute entry point named '%s'", path, shader->label.name);
}

static const char *read_symbol(Node node) {
    const char *symbol = read_text(node);
    for (const char *next = symbol; *next; next++) {
        char letter = to_lower(*next);
        if (!(letter >= 'a' && letter <= 'z') && letter != '_' && !(letter & 0x80) &&
            !(is_digit(letter) && next != symbol))
            refuse_at(node.place, "'%s' is not an identifier", symbol);
    }
    return symbol;
}

void run_natively(Arena *arena, const NativeDevice *device, const Pipeline *pipeline, const Code *code) {
    const Shader *shader = &pipeline->shaders.items[0];
    if (shader->constants.count)
        fail("the device lacks specialization constants");
    Node root = parse_document(arena, code->reflection_path, code->reflection, strlen(code->reflection));
    Node entry_point = find_entry_point(field(root, "entryPoints"), shader, code->path);
    Node group_size = required(field(entry_point, "threadGroupSize"));
    Kernel kernel = {.code = code,
                     .symbol = read_symbol(field(entry_point, "symbol")),
                     .groups = pipeline->groups,
                     .globals = allocate(arena, BLOCK_SIZE),
                     .parameters = allocate(arena, BLOCK_SIZE)};
    for (uint32_t axis = 0; axis < 3; axis++)
        kernel.group_size[axis] =
            axis < list_length(group_size) ? read_number(list_item(group_size, axis), 1, 1024) : 1;

    Binder binder = {.arena = arena, .device = device, .pipeline = pipeline};
    ARRAY_EACH (i, pipeline->resources)
        if (!binder.first_sampler && pipeline->resources.items[i].kind->storage == STORAGE_SAMPLER)
            binder.first_sampler = pipeline->resources.items[i].sampler;
    if (device->open)
        device->open();
    kernel.globals_size =
        fill_block(&binder, &kernel, field(root, "parameters"), field(entry_point, "bindings"), kernel.globals);
    fill_block(&binder, &kernel, field(entry_point, "parameters"), (Node){0}, kernel.parameters);
    device->launch(arena, &kernel);
    ARRAY_EACH (i, binder.copies)
        if (binder.copies.items[i].resource->kind->is_writable)
            read_back(device, &binder.copies.items[i]);
}

/* ID3D12ShaderReflection, and the interfaces of its buffers, variables and types. */
#include "compat/dxcompiler/reflection.h"

#include "driver/api.h"
#include "target/dxil/container/parts.h"

/* What is not found is one of these, whose description cannot be had. So calls may be chained unchecked. */
static const ReflectedBuffer no_buffer = {.base = {buffer_methods}};
static const ReflectedVariable no_variable = {
    {variable_methods}, .type = {.base = {type_methods}}, .buffer = &no_buffer};

static Status copy_out(void *result, const void *description, size_t size) {
    if (result && description)
        memcpy(result, description, size);
    return !description ? STATUS_FAILED : result ? STATUS_OK : STATUS_NULL_POINTER;
}

static bool is_named(const char *name, const char *wanted) {
    return wanted && strcmp(name, wanted) == 0;
}

/* These answer for what shader model 6 does not have: interfaces, base classes and the counts of DXBC. */

static const void *COM_CALL get_nothing(const void *self) {
    (void)self;
    return NULL;
}

static uint32_t COM_CALL get_zero(const void *self) {
    (void)self;
    return 0;
}

static const void *COM_CALL get_nothing_at(const void *self, uint32_t index) {
    (void)index;
    return get_nothing(self);
}

static uint32_t COM_CALL get_no_slot(const void *self, uint32_t index) {
    (void)self, (void)index;
    return UINT32_MAX;
}

static Status COM_CALL is_same_type(const ReflectedType *self, const ReflectedType *other) {
    return self == other ? STATUS_OK : STATUS_FALSE;
}

static Status COM_CALL implements(const ReflectedType *self, const ReflectedType *other) {
    (void)self, (void)other;
    return STATUS_FALSE;
}

static Status COM_CALL describe_type(const ReflectedType *self, TypeDescription *result) {
    return copy_out(result, self->description.name ? &self->description : NULL, sizeof *result);
}

static const ReflectedType *COM_CALL member_at(const ReflectedType *self, uint32_t index) {
    return index < self->description.member_count ? &self->members[index] : &no_variable.type;
}

static const ReflectedType *COM_CALL member_named(const ReflectedType *self, const char *name) {
    uint32_t index = 0;
    while (index < self->description.member_count && !is_named(self->members[index].member_name, name))
        index++;
    return member_at(self, index);
}

static const char *COM_CALL member_name_at(const ReflectedType *self, uint32_t index) {
    return member_at(self, index)->member_name;
}

const Method type_methods[] = {METHOD(describe_type),  METHOD(member_at),    METHOD(member_named),
                               METHOD(member_name_at), METHOD(is_same_type), METHOD(get_nothing),
                               METHOD(get_nothing),    METHOD(get_zero),     METHOD(get_nothing_at),
                               METHOD(is_same_type),   METHOD(implements)};

static Status COM_CALL describe_variable(const ReflectedVariable *self, VariableDescription *result) {
    return copy_out(result, self != &no_variable ? &self->description : NULL, sizeof *result);
}

static const ReflectedType *COM_CALL type_of_variable(const ReflectedVariable *self) {
    return &self->type;
}

static const ReflectedBuffer *COM_CALL buffer_of_variable(const ReflectedVariable *self) {
    return self->buffer;
}

const Method variable_methods[] = {METHOD(describe_variable), METHOD(type_of_variable), METHOD(buffer_of_variable),
                                   METHOD(get_no_slot)};

static Status COM_CALL describe_buffer(const ReflectedBuffer *self, BufferDescription *result) {
    return copy_out(result, self != &no_buffer ? &self->description : NULL, sizeof *result);
}

static const ReflectedVariable *COM_CALL variable_at(const ReflectedBuffer *self, uint32_t index) {
    return index < self->description.variable_count ? &self->variables[index] : &no_variable;
}

static const ReflectedVariable *COM_CALL variable_named(const ReflectedBuffer *self, const char *name) {
    uint32_t index = 0;
    while (index < self->description.variable_count && !is_named(self->variables[index].description.name, name))
        index++;
    return variable_at(self, index);
}

const Method buffer_methods[] = {METHOD(describe_buffer), METHOD(variable_at), METHOD(variable_named)};

static const Reflection *reflection_of(const Face *self) {
    return (const Reflection *)self->object;
}

static Status COM_CALL describe_shader(Face *self, ShaderDescription *result) {
    return copy_out(result, &reflection_of(self)->description, sizeof *result);
}

static const ReflectedBuffer *COM_CALL buffer_at(Face *self, uint32_t index) {
    return index < reflection_of(self)->buffers.count ? reflection_of(self)->buffers.items[index] : &no_buffer;
}

static const ReflectedBuffer *COM_CALL buffer_named(Face *self, const char *name) {
    uint32_t index = 0;
    while (buffer_at(self, index) != &no_buffer && !is_named(buffer_at(self, index)->description.name, name))
        index++;
    return buffer_at(self, index);
}

static const ReflectedVariable *COM_CALL any_variable_named(Face *self, const char *name) {
    const ReflectedVariable *variable = &no_variable;
    for (uint32_t i = 0; variable == &no_variable && i < reflection_of(self)->buffers.count; i++)
        variable = variable_named(buffer_at(self, i), name);
    return variable;
}

static Status COM_CALL describe_binding(Face *self, uint32_t index, BindingDescription *result) {
    const Reflection *reflection = reflection_of(self);
    return index < reflection->bindings.count ? copy_out(result, &reflection->bindings.items[index], sizeof *result)
                                              : STATUS_INVALID_ARGUMENT;
}

static Status COM_CALL describe_named_binding(Face *self, const char *name, BindingDescription *result) {
    ARRAY_EACH (i, reflection_of(self)->bindings)
        if (is_named(reflection_of(self)->bindings.items[i].name, name))
            return describe_binding(self, i, result);
    return STATUS_NOT_FOUND;
}

static Status describe_parameter(Face *self, int signature, uint32_t index, ParameterDescription *result) {
    const Reflection *reflection = reflection_of(self);
    return index < reflection->signatures[signature].count
               ? copy_out(result, &reflection->signatures[signature].items[index], sizeof *result)
               : STATUS_INVALID_ARGUMENT;
}

static Status COM_CALL describe_input(Face *self, uint32_t index, ParameterDescription *result) {
    return describe_parameter(self, SIGNATURE_INPUT, index, result);
}

static Status COM_CALL describe_output(Face *self, uint32_t index, ParameterDescription *result) {
    return describe_parameter(self, SIGNATURE_OUTPUT, index, result);
}

static Status COM_CALL describe_patch_constant(Face *self, uint32_t index, ParameterDescription *result) {
    return describe_parameter(self, SIGNATURE_PATCH, index, result);
}

static uint32_t COM_CALL get_input_primitive(Face *self) {
    return reflection_of(self)->is_geometry_shader ? reflection_of(self)->description.input_primitive : 0;
}

static Status COM_CALL get_feature_level(Face *self, uint32_t *result) {
    enum { LEVEL_12_0 = 0xC000 };
    (void)self;
    return copy_out(result, &(uint32_t){LEVEL_12_0}, sizeof *result);
}

static uint32_t COM_CALL get_group_size(Face *self, uint32_t *x, uint32_t *y, uint32_t *z) {
    const uint32_t *size = reflection_of(self)->group_size;
    copy_out(x, &size[0], sizeof *x);
    copy_out(y, &size[1], sizeof *y);
    copy_out(z, &size[2], sizeof *z);
    return size[0] * size[1] * size[2];
}

/* These are the container's features, but for one bit that has another meaning here. */
static uint64_t COM_CALL get_requirements(Face *self) {
    enum { EARLY_TEST_FLAG = 1 << 3, EARLY_TEST_REQUIREMENT = 1 << 1 };
    uint64_t flags = reflection_of(self)->shader_flags;
    return (dxil_features_of(flags) & ~(uint64_t)EARLY_TEST_REQUIREMENT) |
           (flags & EARLY_TEST_FLAG ? EARLY_TEST_REQUIREMENT : 0);
}

static const Method methods[] = {OBJECT_METHODS,
                                 METHOD(describe_shader),
                                 METHOD(buffer_at),
                                 METHOD(buffer_named),
                                 METHOD(describe_binding),
                                 METHOD(describe_input),
                                 METHOD(describe_output),
                                 METHOD(describe_patch_constant),
                                 METHOD(any_variable_named),
                                 METHOD(describe_named_binding),
                                 METHOD(get_zero),
                                 METHOD(get_zero),
                                 METHOD(get_zero),
                                 METHOD(get_zero),
                                 METHOD(get_input_primitive),
                                 METHOD(get_zero), /* Whether it runs for each sample, which DXC does not say either. */
                                 METHOD(get_zero),
                                 METHOD(get_feature_level),
                                 METHOD(get_group_size),
                                 METHOD(get_requirements)};

static void finish_reflection(Object *object) {
    Context *context = ((Reflection *)object)->context;
    if (context)
        destroy_with_context(context, sizeof *context);
}

static const Class reflection_class = {
    sizeof(Reflection), {methods}, {{GUID_OF(0x5A58797D, 0xA72C, 0x478D, 0x8BA2EFC6B0EFE88E), 0}}, finish_reflection};

static Status read_program(Reflection *reflection, Buffer program) {
    enum { MARK_AT = 8, OFFSET_AT = 16, SIZE_AT = 20, HEADER_SIZE = 24, LIBRARY = 6 };
    const char *bytes = program.bytes;
    if (program.size < HEADER_SIZE ||
        (uint64_t)MARK_AT + load_word(bytes + OFFSET_AT) + load_word(bytes + SIZE_AT) > program.size)
        return STATUS_INVALID_CONTAINER;
    reflection->description.version = load_word(bytes);
    if (reflection->description.version >> 16 == LIBRARY)
        return STATUS_NO_INTERFACE;
    switch (setjmp(reflection->context->unwind)) {
    case 0: break;
    case UNWIND_OUT_OF_MEMORY: return STATUS_OUT_OF_MEMORY;
    default: return STATUS_INVALID_CONTAINER;
    }
    reflection->bitcode =
        read_bitcode(reflection->context, bytes + MARK_AT + load_word(bytes + OFFSET_AT), load_word(bytes + SIZE_AT));
    reflect_entry_point(reflection);
    reflect_resources(reflection);
    return STATUS_OK;
}

/* Without its own part, the program still gives the bindings and the signatures, but no names. */
Status reflection_create(Interface *heap, Buffer container, const Guid *id, void **result) {
    *result = NULL;
    Buffer program = container;
    Status status = find_part(container, "STAT", &program);
    if (status == STATUS_MISSING_PART)
        status = find_part(container, "DXIL", &program);
    if (status != STATUS_OK)
        return status;
    Reflection *reflection = object_create(&reflection_class, heap, 0);
    RefractAllocator allocator = heap_allocator(heap);
    if (reflection)
        reflection->context = create_with_context(&allocator, sizeof(Context));
    status = reflection && reflection->context ? read_program(reflection, program) : STATUS_OUT_OF_MEMORY;
    if (status == STATUS_OK)
        return object_hand_over(reflection, id, result);
    interface_release(interface_of(reflection));
    return status;
}

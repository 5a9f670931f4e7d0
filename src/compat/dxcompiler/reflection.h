/* What ID3D12ShaderReflection gives. The structures named Description have the layouts of d3d12shader.h. */
#ifndef COMPAT_DXCOMPILER_REFLECTION_H
#define COMPAT_DXCOMPILER_REFLECTION_H

#include "compat/dxcompiler/bitcode.h"
#include "compat/dxcompiler/classes.h"

typedef struct TypeDescription {
    uint32_t class, scalar, rows, columns, elements, member_count, offset;
    const char *name;
} TypeDescription;

typedef struct VariableDescription {
    const char *name;
    uint32_t offset, size, flags;
    void *default_value;
    uint32_t first_texture, texture_count, first_sampler, sampler_count;
} VariableDescription;

typedef struct BufferDescription {
    const char *name;
    uint32_t kind, variable_count, size, flags;
} BufferDescription;

typedef struct BindingDescription {
    const char *name;
    uint32_t kind, first, count, flags, return_type, dimension, sample_count, space, id;
} BindingDescription;

typedef struct ParameterDescription {
    const char *semantic;
    uint32_t semantic_index, row, system_value, component_type;
    uint8_t mask, usage_mask;
    uint32_t stream, precision;
} ParameterDescription;

typedef struct ShaderDescription {
    uint32_t version;
    const char *creator;
    uint32_t flags, buffer_count, binding_count, input_count, output_count;
    uint32_t instructions, temporaries, array_bytes, definitions, declarations;
    uint32_t samples, loads, comparisons, biases, gradients, floats, integers, unsigned_integers;
    uint32_t static_branches, branches, macros, array_accesses, cuts, emits;
    uint32_t output_topology, most_output_vertices, input_primitive, patch_count, instance_count, control_points;
    uint32_t tessellator_output, partitioning, domain, barriers, atomics, stores;
} ShaderDescription;

/* Each of these three is an interface without IUnknown, which lasts as long as the reflection. */

typedef struct ReflectedType {
    Interface base;
    TypeDescription description;
    struct ReflectedType *members;
    const char *member_name;
    uint32_t size; /* In a constant buffer. */
} ReflectedType;

typedef struct ReflectedVariable {
    Interface base;
    VariableDescription description;
    ReflectedType type;
    const struct ReflectedBuffer *buffer;
} ReflectedVariable;

typedef struct ReflectedBuffer {
    Interface base;
    BufferDescription description;
    ReflectedVariable *variables;
} ReflectedBuffer;

extern const Method type_methods[], variable_methods[], buffer_methods[];

enum { SIGNATURE_INPUT, SIGNATURE_OUTPUT, SIGNATURE_PATCH, SIGNATURE_COUNT };

typedef struct Reflection {
    Object object;
    Context *context; /* Holds all that follows. */
    Bitcode bitcode;
    ShaderDescription description;
    Array(ReflectedBuffer *) buffers;
    Array(BindingDescription) bindings;
    Array(ParameterDescription) signatures[SIGNATURE_COUNT];
    uint32_t group_size[3];
    uint64_t shader_flags;
    bool is_geometry_shader;
    Map annotations; /* From a struct's shape to its metadata. */
    uint32_t type_count;
} Reflection;

static inline const Metadata *node_at(const Reflection *reflection, const Metadata *list, uint32_t index) {
    return metadata_operand(&reflection->bitcode, list, index);
}

static inline uint32_t number_at(const Reflection *reflection, const Metadata *list, uint32_t index) {
    return (uint32_t)node_at(reflection, list, index)->number;
}

static inline const char *text_of(const Metadata *node) {
    return node->text ? node->text : "";
}

/* These fill it in from `bitcode`. What cannot be is a fatal error. */
void reflect_entry_point(Reflection *reflection);
void reflect_resources(Reflection *reflection);

#endif

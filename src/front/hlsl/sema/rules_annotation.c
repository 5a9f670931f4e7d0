/* Rules for what follows a colon: semantics, registers, packoffset and payload qualifiers. */
#include "front/hlsl/sema/rules.h"

enum { ROW_BYTES = 16, COMPONENT_BYTES = 4 };

/* The classes of register that the type takes, or NULL where DXC takes any. */
static const char *register_classes(const Type *type) {
    if (type_is_numeric(type))
        return "cbi";
    if (!type_is_object(type, BUILTIN_RESOURCE))
        return NULL;
    IrResource resource = type->object->resource;
    bool is_writable = resource.flags & RESOURCE_WRITABLE;
    switch (resource.kind) {
    case RESOURCE_TEXTURE:
        if (resource.shape == SHAPE_SUBPASS || (is_writable && resource.flags & RESOURCE_MULTISAMPLED))
            return NULL;
        return is_writable ? "u" : resource.shape <= SHAPE_CUBE ? "ts" : "t";
    case RESOURCE_SAMPLER: return "st";
    case RESOURCE_CONSTANT_BUFFER: return "b";
    case RESOURCE_TEXTURE_BUFFER:
    case RESOURCE_STRUCTURED_BUFFER:
    case RESOURCE_BYTE_BUFFER: return is_writable ? "u" : "t";
    default: return NULL;
    }
}

static void vet_register(Checker *checker, const Declaration *declaration, const char *classes) {
    const Annotations *annotations = declaration->annotations;
    if (classes && annotations->register_class && !strchr(classes, annotations->register_class))
        FORBID(checker, annotations->register_location, "'%s' needs a '%c' register", declaration->name->text,
               *classes);
}

static bool is_short_vector(const Type *type) {
    return type_is_arithmetic(type) && type->kind != TYPE_MATRIX;
}

static void vet_packed_offset(Checker *checker, const Declaration *declaration, const Type *type) {
    uint32_t component = (uint32_t)declaration->annotations->packed_offset % ROW_BYTES / COMPONENT_BYTES;
    if (component && type->kind != TYPE_ERROR && (!is_short_vector(type) || component + type->leaf_count > 4))
        FORBID(checker, declaration->location, "'%s' must start a register, or fit in the rest of one",
               declaration->name->text);
}

bool has_payload_qualifiers(const Checker *checker) {
    const Options *options = checker->options;
    return options->is_library && !options->dxil.ignores_payload_qualifiers &&
           (options->dxil.has_payload_qualifiers || options->shader_model >= SHADER_MODEL(6, 7));
}

/* A ray goes from the caller through any hits to the closest hit or the miss, and back. */
static void vet_payload_flow(Checker *checker, const Declaration *field) {
    enum { CALLER = 1 << 0, CLOSEST_HIT = 1 << 4, MISS = 1 << 8, ANY_HIT = 1 << 12, ALL = 0x1111 };
    unsigned reads = field->annotations->payload_access & ALL, writes = field->annotations->payload_access >> 1 & ALL;
    if ((writes && !reads) || (writes & (CLOSEST_HIT | MISS) && !(reads & CALLER)))
        FORBID(checker, field->location, "no later stage reads what is written to '%s'", field->name->text);
    else if ((reads && !writes) || (reads & ~(unsigned)CALLER && !(writes & (CALLER | ANY_HIT))))
        FORBID(checker, field->location, "no earlier stage writes what is read from '%s'", field->name->text);
}

void vet_annotations(Checker *checker, const Declaration *declaration, const Type *type, Declared declared) {
    const Annotations *annotations = declaration->annotations;
    Location location = declaration->location;
    if (!annotations || !declaration->name)
        return;
    /* variable.c is stricter with the resources that Direct3D binds. */
    if (annotations->register_class && (checker->options->target == TARGET_SPIRV || !type->holds_object))
        vet_register(checker, declaration, register_classes(type_without_arrays(type)));
    if (annotations->packed_offset != IR_UNSTATED && declared == DECLARED_GLOBAL)
        vet_packed_offset(checker, declaration, type);
    else if (annotations->packed_offset != IR_UNSTATED && declared != DECLARED_LOCAL)
        FORBID(checker, location, "only a member of a cbuffer or a tbuffer can have a packoffset");
    if (annotations->semantic && declared == DECLARED_LOCAL)
        FORBID(checker, location, "a local variable cannot have a semantic");
    if (declaration->bit_width && declared != DECLARED_FIELD)
        FORBID(checker, location, "only a struct's field can be a bit-field");
    else if (declaration->bit_width &&
             (annotations->semantic || annotations->register_class || annotations->payload_access))
        FORBID(checker, location, "a bit-field can have nothing else after a colon");
    else if (annotations->payload_access && declared != DECLARED_FIELD)
        FORBID(checker, location, "only a payload's field can have read() and write()");
    else if (annotations->payload_access && follows_pipeline_rules(checker))
        vet_payload_flow(checker, declaration);
}

void vet_buffer_annotations(Checker *checker, const Symbol *buffer) {
    const Declaration *declaration = buffer->declaration;
    if (checker->options->target == TARGET_SPIRV)
        vet_register(checker, declaration, declaration->kind == DECLARATION_CBUFFER ? "b" : "t");
    if (declaration->annotations->packed_offset != IR_UNSTATED)
        FORBID(checker, buffer->location, "a packoffset belongs on a buffer's members, not on the buffer");
    if (declaration->annotations->register_has_profile)
        FORBID(checker, buffer->location, "a buffer's register cannot depend on the profile");
    uint32_t placed_count = 0;
    ARRAY_EACH (i, buffer->members)
        placed_count += buffer->members.items[i]->declaration->annotations->packed_offset != IR_UNSTATED;
    if (placed_count && placed_count < buffer->members.count)
        report_warning(checker->context, WARNING_PACKOFFSET_MIX, buffer->location,
                       "only some members of '%s' have a packoffset", buffer->name->text);
}

#include "layout/descriptors.h"
#include "target/spirv/emit/emitter.h"

static const char *const scalar_names[SCALAR_COUNT] = {
    [SCALAR_BOOL] = "bool",
    [SCALAR_I8] = "char",
    [SCALAR_U8] = "uchar",
    [SCALAR_I16] = "short",
    [SCALAR_U16] = "ushort",
    [SCALAR_I32] = "int",
    [SCALAR_U32] = "uint",
    [SCALAR_I64] = "int64",
    [SCALAR_U64] = "uint64",
    [SCALAR_F16] = "half",
    [SCALAR_F32] = "float",
    [SCALAR_F64] = "double",
    [SCALAR_MINIMUM_I16] = "min16int",
    [SCALAR_MINIMUM_U16] = "min16uint",
    [SCALAR_MINIMUM_F16] = "min16float",
};

static const char *element_name(Arena *arena, const IrType *type) {
    switch (type->kind) {
    case IR_TYPE_SCALAR: return scalar_names[type->scalar];
    case IR_TYPE_VECTOR: return format_string(arena, "v%u%s", type->count, scalar_names[type->scalar]);
    case IR_TYPE_MATRIX: return format_string(arena, "mat%u%s", type->count, element_name(arena, type->element));
    default: return type->name ? type->name->text : "";
    }
}

static const char *access_prefix(IrResource resource) {
    if (resource.flags & (RESOURCE_APPEND | RESOURCE_CONSUME))
        return resource.flags & RESOURCE_APPEND ? "Append" : "Consume";
    if (resource.flags & RESOURCE_RASTERIZER_ORDERED)
        return "RasterizerOrdered";
    return resource.flags & RESOURCE_WRITABLE ? "RW" : "";
}

const char *block_name(Emitter *emitter, const IrGlobal *buffer) {
    Arena *arena = emitter->arena;
    const IrType *handle = ir_type_without_arrays(buffer->field.type);
    if (handle->resource.kind == RESOURCE_BYTE_BUFFER)
        return handle->resource.flags & RESOURCE_WRITABLE ? "type.RWByteAddressBuffer" : "type.ByteAddressBuffer";
    const char *element = element_name(arena, handle->element);
    if (handle->resource.kind == RESOURCE_STRUCTURED_BUFFER)
        return format_string(arena, "type.%sStructuredBuffer.%s", access_prefix(handle->resource), element);
    const char *kind = handle->resource.kind == RESOURCE_TEXTURE_BUFFER ? "TextureBuffer." : "ConstantBuffer.";
    if (buffer->binding.flags & BINDING_PUSH_CONSTANT)
        kind = "PushConstant.";
    else if (buffer->binding.flags & BINDING_SHADER_RECORD && is_block(buffer))
        kind = uses_nvidia_rays(emitter->options) ? "ShaderRecordBufferNV." : "ShaderRecordBufferKHR.";
    else if (is_block(buffer) || handle->resource.flags & RESOURCE_WRITABLE)
        kind = "";
    return format_string(arena, "type.%s%s", kind, element);
}

static void append_source_type(Text *text, const IrType *type) {
    text_append(text, ":<");
    text_append(text, ir_type_is_numeric(type) ? scalar_names[type->scalar] : element_name(text->arena, type));
    if (type->kind == IR_TYPE_VECTOR)
        text_format(text, "%u", type->count);
    else if (type->kind == IR_TYPE_MATRIX)
        text_format(text, "%ux%u", type->count, type->element->count);
    text_append(text, ">");
}

const char *user_type_name(Emitter *emitter, const IrGlobal *resource) {
    static const char *const shapes[] = {"texture1d",   "texture2d", "texture3d",
                                         "texturecube", "buffer",    "subpassinput"};
    const IrType *handle = ir_type_without_arrays(resource->field.type);
    uint32_t flags = handle->resource.flags;
    Text text = {.arena = emitter->arena};
    for (const char *letter = access_prefix(handle->resource); *letter; letter++)
        text_append_character(&text, to_lower(*letter));
    switch (handle->resource.kind) {
    case RESOURCE_CONSTANT_BUFFER: return is_block(resource) ? "cbuffer" : "constantbuffer";
    case RESOURCE_TEXTURE_BUFFER:
        return flags & RESOURCE_WRITABLE ? NULL : is_block(resource) ? "tbuffer" : "texturebuffer";
    case RESOURCE_ACCELERATION_STRUCTURE: return "raytracingaccelerationstructure";
    case RESOURCE_BYTE_BUFFER: text_append(&text, "byteaddressbuffer"); return text_string(&text);
    case RESOURCE_STRUCTURED_BUFFER: text_append(&text, "structuredbuffer"); break;
    case RESOURCE_TEXTURE:
        text_format(&text, "%s%s%s", shapes[handle->resource.shape], flags & RESOURCE_MULTISAMPLED ? "ms" : "",
                    flags & RESOURCE_ARRAYED ? "array" : "");
        break;
    default: return NULL;
    }
    append_source_type(&text, handle->element);
    return text_string(&text);
}

void decorate_with_text(Emitter *emitter, Id id, SpvDecoration decoration, const char *text) {
    if (emitter->version < SPIRV_VERSION(1, 4))
        require_extension(emitter, "SPV_GOOGLE_hlsl_functionality1");
    put_with_text(emitter, SECTION_DECORATIONS, SpvOpDecorateString, WORDS(id, decoration), text);
}

/* The IR's types in C++. Arrays are wrapped, so that they are values. */
#include "base/rounding.h"
#include "target/cuda/target.h"

typedef struct ScalarSpelling {
    const char *type, *word; /* The word is what the names of CUDA's vectors start with. */
} ScalarSpelling;

static const ScalarSpelling spellings[SCALAR_COUNT] = {
    [SCALAR_BOOL] = {"bool", "bool"},
    [SCALAR_I8] = {"signed char", "char"},
    [SCALAR_U8] = {"unsigned char", "uchar"},
    [SCALAR_I16] = {"short", "short"},
    [SCALAR_U16] = {"unsigned short", "ushort"},
    [SCALAR_I32] = {"int", "int"},
    [SCALAR_U32] = {"unsigned", "uint"},
    [SCALAR_I64] = {"long long", "longlong"},
    [SCALAR_U64] = {"unsigned long long", "ulonglong"},
    [SCALAR_F16] = {"half", "half"},
    [SCALAR_F32] = {"float", "float"},
    [SCALAR_F64] = {"double", "double"},
    [SCALAR_MINIMUM_I16] = {"int", "int"},
    [SCALAR_MINIMUM_U16] = {"unsigned", "uint"},
    [SCALAR_MINIMUM_F16] = {"float", "float"},
};

static bool is_wrapped_array(const IrType *type) {
    return type->kind == IR_TYPE_MATRIX || (type->kind == IR_TYPE_ARRAY && type->count) ||
           (type->kind == IR_TYPE_VECTOR && type->count > 4);
}

static Footprint measure(Cuda *cuda, const IrType *type) {
    if (is_wrapped_array(type)) {
        Footprint element = cuda_footprint(cuda, type->element);
        return (Footprint){element.size * type->count, element.alignment};
    }
    if (type->kind != IR_TYPE_STRUCT) {
        const Layout *layout = layout_of(&cuda->abi->layouts, type, ORDER_NONE, RULE_CUDA);
        return (Footprint){layout->size, layout->alignment};
    }
    Footprint whole = {!type->count, 1};
    for (uint32_t i = 0; i < type->count; i++) {
        Footprint member = cuda_footprint(cuda, type->fields[i].type);
        whole.size = round_up(whole.size, member.alignment) + member.size;
        whole.alignment = member.alignment > whole.alignment ? member.alignment : whole.alignment;
    }
    return (Footprint){round_up(whole.size, whole.alignment), whole.alignment};
}

Footprint cuda_footprint(Cuda *cuda, const IrType *type) {
    Footprint *known = map_get(&cuda->footprints, type->id);
    if (!known) {
        known = NEW(cuda->module->arena, Footprint);
        *known = measure(cuda, type);
        map_put(cuda->module->arena, &cuda->footprints, type->id, known);
    }
    return *known;
}

static bool compare_layout(Cuda *cuda, const Layout *layout) {
    const IrType *type = layout->type;
    Footprint printed = cuda_footprint(cuda, type);
    if (printed.size != layout->size || printed.alignment > layout->alignment)
        return false;
    if (!ir_type_is_composite(type))
        return true;
    if (type->kind != IR_TYPE_STRUCT)
        return layout->stride == layout->element->size && cuda_is_native_layout(cuda, layout->element);
    uint64_t end = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        Footprint member = cuda_footprint(cuda, type->fields[i].type);
        if (layout->members[i].offset != round_up(end, member.alignment) ||
            !cuda_is_native_layout(cuda, layout->members[i].layout))
            return false;
        end = layout->members[i].offset + member.size;
    }
    return true;
}

bool cuda_is_native_layout(Cuda *cuda, const Layout *layout) {
    bool *known = map_get(&cuda->native_layouts, (uintptr_t)layout);
    if (!known) {
        known = NEW(cuda->module->arena, bool);
        *known = compare_layout(cuda, layout);
        map_put(cuda->module->arena, &cuda->native_layouts, (uintptr_t)layout, known);
    }
    return *known;
}

static const char *bytes_type(Printer *printer, uint32_t size, uint32_t alignment) {
    return cuda_with_library(printer,
                             format_string(printer->arena, "Bytes<%u, %u>", size ? size : alignment, alignment));
}

const char *cuda_stored_type(Printer *printer, const Layout *layout) {
    return cuda_is_native_layout(printer->state, layout) ? printer_type(printer, layout->type)
                                                         : bytes_type(printer, layout->size, layout->alignment);
}

const char *cuda_numeric_name(Arena *arena, const IrType *type) {
    const char *word = spellings[type->scalar].word;
    if (type->kind == IR_TYPE_MATRIX)
        return format_string(arena, "%s%ux%u", word, type->count, type->element->count);
    return type->kind == IR_TYPE_VECTOR ? format_string(arena, "%s%u", word, type->count) : word;
}

static const char *array_type(Printer *printer, const IrType *type) {
    const char *element = printer_type(printer, type->element);
    return cuda_with_library(printer, type->count ? format_string(printer->arena, "Array<%s, %u>", element, type->count)
                                                  : format_string(printer->arena, "Unbounded<%s>", element));
}

static const char *numeric_type(Printer *printer, const IrType *type) {
    const char *name = cuda_numeric_name(printer->arena, type);
    if (is_wrapped_array(type)) {
        const char *array = array_type(printer, type);
        if (printer_is_new(printer, name))
            printer_define(printer, "typedef %s %s;", array, name);
    } else if (type->scalar == SCALAR_BOOL || type->scalar == SCALAR_F16) {
        const char *element = printer_type(printer, type->element);
        printer_define(printer, "struct alignas(%u) %s {\n    %s %.*s;\n};",
                       cuda_footprint(printer->state, type).alignment, name, element, (int)(3 * type->count - 2),
                       "x, y, z, w");
    }
    return name;
}

static const char *struct_type(Printer *printer, const IrType *type) {
    Text members = {.arena = printer->arena};
    for (uint32_t i = 0; i < type->count; i++) {
        const char *member = printer_type(printer, type->fields[i].type);
        text_format(&members, "    %s %s;\n", member, printer_field_name(printer, type, i));
    }
    const char *name = printer_type_name(printer, type->name ? type->name->text : "Anonymous");
    printer_define(printer, "struct %s {\n%s};", name, text_string(&members));
    return name;
}

static const char *handle_type(Printer *printer, const IrType *type) {
    Cuda *cuda = printer->state;
    IrResource resource = type->resource;
    if (resource.kind == RESOURCE_CONSTANT_BUFFER || resource.kind == RESOURCE_TEXTURE_BUFFER)
        return cuda_with_library(printer,
                                 format_string(printer->arena, "ConstantBuffer<%s>",
                                               cuda_stored_type(printer, host_buffer_layout(cuda->abi, type))));
    if (host_handle_layout(cuda->abi, type)->size == HOST_COUNT_OFFSET)
        return cuda_with_library(printer, "Handle");
    const Layout *array = host_buffer_layout(cuda->abi, type);
    const char *element = array->stride == array->element->size ? cuda_stored_type(printer, array->element)
                                                                : bytes_type(printer, array->stride, array->alignment);
    const char *name = host_has_counter(cuda->abi, type) ? "CountedBuffer" : "Buffer";
    return cuda_with_library(printer, format_string(printer->arena, "%s<%s>", name, element));
}

const char *cuda_type(Printer *printer, const IrType *type) {
    switch (type->kind) {
    case IR_TYPE_VOID: return "void";
    case IR_TYPE_SCALAR:
        return type->scalar == SCALAR_F16 ? cuda_with_library(printer, "half") : spellings[type->scalar].type;
    case IR_TYPE_VECTOR:
    case IR_TYPE_MATRIX: return numeric_type(printer, type);
    case IR_TYPE_ARRAY: return array_type(printer, type);
    case IR_TYPE_STRUCT: return struct_type(printer, type);
    case IR_TYPE_POINTER: return printer_type(printer, type->element);
    case IR_TYPE_RESOURCE: return handle_type(printer, type);
    default: report_fatal(printer->module->context, printer->location, "CUDA has no ray queries; OptiX has 'TraceRay'");
    }
}

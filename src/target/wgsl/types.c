#include "target/wgsl/writer.h"

void wgsl_require_scalar(Printer *printer, ScalarKind scalar) {
    if (scalar_bits(scalar) == 64)
        wgsl_refuse(printer->module, printer->location, scalar == SCALAR_F64 ? "64-bit floats" : "64-bit integers");
    if (scalar == SCALAR_F16)
        ((Writer *)printer->state)->extensions |= EXTENSION_F16;
}

static const char *scalar_name(ScalarKind scalar) {
    static const char *const names[] = {
        [CLASS_BOOL] = "bool", [CLASS_SIGNED] = "i32", [CLASS_UNSIGNED] = "u32", [CLASS_FLOAT] = "f32"};
    return scalar == SCALAR_F16 ? "f16" : names[scalar_info[scalar].class];
}

static char scalar_letter(ScalarKind scalar) {
    return scalar == SCALAR_F16 ? 'h' : *scalar_name(scalar);
}

/* What pads a member up to the next. WGSL's own layout is std430, with a matrix's rows for its columns. */
static const char *size_attribute(Printer *printer, const IrType *type, uint32_t index) {
    const IrField *field = &type->fields[index];
    if (!type->stated_size || (field->type->kind == IR_TYPE_ARRAY && !field->type->count))
        return "";
    Layouts *layouts = &((Writer *)printer->state)->layouts;
    bool is_last = index + 1 == type->count;
    uint32_t end = is_last ? type->stated_size : (uint32_t)field[1].offset;
    uint32_t alignment = layout_of(layouts, is_last ? type : field[1].type, ORDER_ROW_MAJOR, RULE_STD430)->alignment;
    uint32_t room = end - (uint32_t)field->offset,
             size = layout_of(layouts, field->type, ORDER_ROW_MAJOR, RULE_STD430)->size;
    return room >= size + alignment ? format_string(printer->arena, "@size(%u) ", room) : "";
}

static const char *define_struct(Printer *printer, const IrType *type) {
    const IrEntryPoint *entry_point = map_get(&((Writer *)printer->state)->outputs, type->id);
    Text members = {.arena = printer->arena};
    for (uint32_t i = 0; i < type->count; i++) {
        const IrField *field = &type->fields[i];
        const char *attributes = entry_point ? wgsl_varying_attributes(printer, field, entry_point->stage, true)
                                             : size_attribute(printer, type, i);
        const char *member = printer_type(printer, field->type);
        text_format(&members, "    %s%s: %s,\n", attributes, printer_field_name(printer, type, i), member);
    }
    const char *name = printer_unique_name(printer, type->name ? type->name->text : "Unnamed");
    printer_define(printer, "struct %s {\n%s}", name, type->count ? text_string(&members) : "    unused: u32,\n");
    return name;
}

const char *wgsl_type(Printer *printer, const IrType *type) {
    Arena *arena = printer->arena;
    if (ir_type_is_numeric(type))
        wgsl_require_scalar(printer, type->scalar);
    if (type->kind == IR_TYPE_MATRIX && scalar_is_float(type->scalar))
        return format_string(arena, "mat%ux%u%c", type->count, type->element->count, scalar_letter(type->scalar));
    switch (type->kind) {
    case IR_TYPE_SCALAR: return scalar_name(type->scalar);
    case IR_TYPE_VECTOR:
        return type->scalar == SCALAR_BOOL ? format_string(arena, "vec%u<bool>", type->count)
                                           : format_string(arena, "vec%u%c", type->count, scalar_letter(type->scalar));
    case IR_TYPE_MATRIX:
    case IR_TYPE_ARRAY:
        return format_string(arena, type->count ? "array<%s, %u>" : "array<%s>", printer_type(printer, type->element),
                             type->count);
    case IR_TYPE_STRUCT: return wgsl_is_atomic(type) ? type->name->text : define_struct(printer, type);
    case IR_TYPE_POINTER: return format_string(arena, "ptr<function, %s>", printer_type(printer, type->element));
    case IR_TYPE_RAY_QUERY: wgsl_refuse(printer->module, printer->location, "ray queries");
    case IR_TYPE_RESOURCE: wgsl_refuse(printer->module, printer->location, "resources in variables");
    default: wgsl_refuse(printer->module, printer->location, "addresses or inline SPIR-V");
    }
}

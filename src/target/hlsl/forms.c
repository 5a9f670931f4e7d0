/* How places, composites and operators are written. */
#include "analysis/memory.h"
#include "target/hlsl/passes.h"
#include "target/hlsl/writer.h"
#include "target/text/idioms.h"

static Form construct_form(Printer *printer, const IrValue *construct) {
    const IrType *type = construct->type;
    if (hlsl_is_empty(type))
        return hlsl_constant_form(printer, ir_zero(printer->module, type));
    if (type->kind == IR_TYPE_ARRAY)
        return postfix_form("{$*}");
    if (type->kind != IR_TYPE_STRUCT)
        return printer_is_splat(construct) ? prefix_form("($T)$0") : printer_common_form(printer, construct);
    bool is_new;
    const char *structure = printer_type(printer, type);
    const char *name = hlsl_helper_name(printer, format_string(printer->arena, "make_%s", structure), &is_new);
    if (is_new) {
        Text parameters = {.arena = printer->arena}, members = {.arena = printer->arena};
        for (uint32_t i = 0; i < type->count; i++) {
            /* A field may have the name of a type that a later one needs. */
            const char *member = format_string(printer->arena, "new_%s", printer_field_name(printer, type, i));
            text_format(&parameters, "%s%s", i ? ", " : "", hlsl_declarator(printer, type->fields[i].type, member));
            if (!hlsl_is_empty(type->fields[i].type))
                text_format(&members, "%s%s", members.length ? ", " : "", member);
        }
        printer_define(printer, "%s %s(%s) {\n    %s made = {%s};\n    return made;\n}", structure, name,
                       text_string(&parameters), structure, text_string(&members));
    }
    return postfix_form(format_string(printer->arena, "%s($*)", name));
}

static Form access_form(Printer *printer, const IrValue *access) {
    const IrValue *whole = access->operands[0];
    bool is_in_row = whole->op == IR_ACCESS && whole->operands[0]->type->element->kind == IR_TYPE_MATRIX;
    if (is_in_row && access->operands[1]->op == IR_CONSTANT) /* DXC mishandles a swizzle of a row of bools. */
        return postfix_form(format_string(printer->arena, "$0[%u]", (uint32_t)access->operands[1]->number));
    const IrGlobal *buffer = whole->op == IR_BUFFER_POINTER ? handle_global(whole->operands[0]) : NULL;
    const char **members = buffer ? map_get(&((Writer *)printer->state)->member_names, buffer->id) : NULL;
    Form form = members ? postfix_form(members[access->operands[1]->number]) : printer_common_form(printer, access);
    const IrField *field = access->type->element->kind == IR_TYPE_VECTOR ? hlsl_field_behind(access) : NULL;
    return field && hlsl_is_spread_row(field) ? postfix_form(format_string(printer->arena, "%s[0]", form.pattern))
                                              : form;
}

static Form extract_form(Printer *printer, const IrValue *extract) {
    const IrType *whole = extract->operands[0]->type;
    Form form = printer_common_form(printer, extract);
    bool is_spread = whole->kind == IR_TYPE_STRUCT && hlsl_is_spread_row(&whole->fields[extract->immediate]);
    return is_spread ? prefix_form(format_string(printer->arena, "($T)%s", form.pattern)) : form;
}

static Form global_form(Printer *printer, const IrValue *pointer) {
    Form form = printer_common_form(printer, pointer);
    const IrField *field = &pointer->global->field;
    bool is_spread = field->type->kind == IR_TYPE_VECTOR && hlsl_is_spread_row(field);
    return is_spread ? postfix_form(format_string(printer->arena, "%s[0]", form.pattern)) : form;
}

static Form byte_access_form(Printer *printer, const IrValue *access) {
    const IrValue *pointer = access->operands[0];
    const IrType *type = pointer->type->element;
    uint32_t width = ir_type_width(type);
    const char *variant = type->scalar != SCALAR_U32 || width > 4
                              ? format_string(printer->arena, "<%s>", printer_type(printer, type))
                          : width > 1 ? format_string(printer->arena, "%u", width)
                                      : "";
    const char *buffer = printer_expression(printer, pointer->operands[0], PRECEDENCE_POSTFIX);
    const char *address = printer_expression(printer, pointer->operands[1], PRECEDENCE_ANY);
    return postfix_form(format_string(printer->arena, access->op == IR_LOAD ? "%s.Load%s(%s)" : "%s.Store%s(%s, $1)",
                                      buffer, variant, address));
}

static Form memory_form(Printer *printer, const IrValue *access) {
    const IrValue *pointer = access->operands[0];
    if (pointer->op == IR_BYTE_POINTER)
        return byte_access_form(printer, access);
    return pointer->op == IR_BUFFER_POINTER && access->op == IR_LOAD ? prefix_form("($T)$0")
                                                                     : printer_common_form(printer, access);
}

/* HLSL 2021 keeps `&&`, `||` and `?:` for scalars. */
static Form logic_form(Printer *printer, const IrValue *value) {
    if (value->operands[0]->type->kind != IR_TYPE_VECTOR || value->operands[0]->type->scalar != SCALAR_BOOL)
        return printer_common_form(printer, value);
    return postfix_form(format_string(printer->arena, "%s($*)", hlsl_function_of(value->op)));
}

Form hlsl_form(Printer *printer, const IrValue *value) {
    switch (value->op) {
    case IR_CONSTANT:
    case IR_ZERO:
    case IR_UNDEFINED: return hlsl_constant_form(printer, value);
    case IR_GLOBAL: return global_form(printer, value);
    case IR_ACCESS: return access_form(printer, value);
    case IR_LOAD:
    case IR_STORE: return memory_form(printer, value);
    case IR_CONSTRUCT: return construct_form(printer, value);
    case IR_EXTRACT: return extract_form(printer, value);
    case IR_SHUFFLE: return printer_shuffle_form(printer, value);
    case IR_SELECT:
    case IR_AND:
    case IR_OR: return logic_form(printer, value);
    case IR_PRECISE:
    case IR_BUFFER_POINTER: return postfix_form("$0");
    case IR_TEXEL_POINTER: return postfix_form("$0[$1]");
    case IR_SAMPLE_STORE: return (Form){"$0.sample[$3][$1] = $2", PRECEDENCE_ANY, false};
    case IR_TEXTURE_STORE: return (Form){"$0[$1] = $2", PRECEDENCE_ANY, false};
    default: break;
    }
    if (value->op >= IR_SUBGROUP_MATRIX_SPLAT && value->op <= IR_SUBGROUP_MATRIX_SCALE)
        return hlsl_subgroup_matrix_form(printer, value);
    Form form = hlsl_intrinsic_form(printer, value);
    return form.pattern ? form : printer_common_form(printer, value);
}

unsigned hlsl_placement(const IrValue *instruction) {
    switch (instruction->op) {
    case IR_CONSTRUCT: return instruction->type->kind == IR_TYPE_ARRAY ? PLACE_OWN_STATEMENT : 0;
    case IR_PRECISE:
    case IR_HEAP_HANDLE: return PLACE_OWN_STATEMENT;
    case IR_SHUFFLE:
        return instruction->operands[0] != instruction->operands[1] || instruction->operands[0]->type->count > 4
                   ? PLACE_REPEATS_OPERANDS
                   : 0;
    default: return 0;
    }
}

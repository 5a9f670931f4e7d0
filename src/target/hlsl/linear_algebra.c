/* Operations on subgroup matrices, in terms of shader model 6.10's dx::linalg::Matrix. */
#include "target/hlsl/writer.h"

static const char *order_of(const IrValue *transfer) {
    return transfer->immediate == ORDER_ROW_MAJOR ? "dx::linalg::MatrixLayout::RowMajor"
                                                  : "dx::linalg::MatrixLayout::ColMajor";
}

static const char *place_of(Printer *printer, const IrValue *transfer, const IrType *matrix) {
    const IrValue *pointer = transfer->operands[0];
    if (pointer->op == IR_BYTE_POINTER)
        return format_string(printer->arena, "%s, %s, $2",
                             printer_expression(printer, pointer->operands[0], PRECEDENCE_ANY),
                             printer_expression(printer, pointer->operands[1], PRECEDENCE_ANY));
    if (pointer->type->element->element != ir_type_scalar(printer->module, matrix->scalar))
        report_error(printer->module->context, transfer->location,
                     "HLSL keeps a subgroup matrix in workgroup memory only as an array of its own component type");
    return "$0, $1, $2";
}

static Form product_form(Printer *printer, const IrValue *product) {
    ScalarKind scalar = product->type->scalar;
    if (product->operand_count == 2 && product->operands[0]->type->scalar == scalar &&
        product->operands[1]->type->scalar == scalar)
        return postfix_form("dx::linalg::Multiply($*)"); /* With the type stated, two overloads would fit. */
    if (product->operand_count == 2)
        return postfix_form(format_string(printer->arena, "dx::linalg::Multiply<dx::linalg::ComponentType::%s>($*)",
                                          hlsl_component_type(scalar)));
    const char *left = printer_type(printer, product->operands[0]->type);
    const char *right = printer_type(printer, product->operands[1]->type), *sum = printer_type(printer, product->type);
    bool is_new;
    const char *name =
        hlsl_helper_name(printer, format_string(printer->arena, "multiply_add_%s_%s_%s", left, right, sum), &is_new);
    if (is_new)
        printer_define(
            printer, "%s %s(%s left, %s right, %s sum) {\n    sum.MultiplyAccumulate(left, right);\n    return sum;\n}",
            sum, name, left, right, sum);
    return postfix_form(format_string(printer->arena, "%s($*)", name));
}

/* Each lane works through its share of the components. Those of 8 bits cannot be read, so they are widened for it. */
static const char *define_with_scalar(Printer *printer, IrOp op, const IrType *type) {
    static const char *const words[][2] = {{"add", "+"}, {"subtract", "-"}, {"scale", "*"}};
    const char *const *word = words[op - IR_SUBGROUP_MATRIX_ADD];
    const char *matrix = printer_type(printer, type), *scalar = printer_type(printer, type->element), *body;
    bool is_new;
    const char *name = hlsl_helper_name(printer, format_string(printer->arena, "%s_%s", word[0], matrix), &is_new);
    if (!is_new)
        return name;
    ScalarKind wide = type->element->scalar;
    if (wide == type->scalar)
        body = format_string(
            printer->arena,
            "for (uint i = 0; i < value.Length(); i++)\n        value.Set(i, value.Get(i) %s scalar);\n    return value;",
            word[1]);
    else
        body = format_string(
            printer->arena,
            "return %s(value.Cast<dx::linalg::ComponentType::%s>(), scalar).Cast<dx::linalg::ComponentType::%s>();",
            define_with_scalar(
                printer, op,
                ir_type_subgroup_matrix(printer->module, type->use, wide, type->count, type->column_count)),
            hlsl_component_type(wide), hlsl_component_type(type->scalar));
    printer_define(printer, "%s %s(%s value, %s scalar) {\n    %s\n}", matrix, name, matrix, scalar, body);
    return name;
}

Form hlsl_subgroup_matrix_form(Printer *printer, const IrValue *value) {
    Arena *arena = printer->arena;
    switch (value->op) {
    case IR_SUBGROUP_MATRIX_SPLAT: return postfix_form("$T::Splat($0)");
    case IR_SUBGROUP_MATRIX_LOAD:
        return postfix_form(
            format_string(arena, "$T::Load(%s, %s)", place_of(printer, value, value->type), order_of(value)));
    case IR_SUBGROUP_MATRIX_STORE:
        return postfix_form(format_string(arena, "$3.Store(%s, %s)", place_of(printer, value, value->operands[3]->type),
                                          order_of(value)));
    case IR_SUBGROUP_MATRIX_PRODUCT: return product_form(printer, value);
    default: return postfix_form(format_string(arena, "%s($*)", define_with_scalar(printer, value->op, value->type)));
    }
}

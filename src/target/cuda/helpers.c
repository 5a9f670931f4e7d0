/* CUDA's operators and functions take scalars. Any other arithmetic is a call of a small function, which is built here
 * in the IR, once for each operation and types that the shader uses. */
#include "ir/walk.h"
#include "pass/legalize/arithmetic.h"
#include "pass/legalize/legalize.h"
#include "pass/normalize/passes.h"
#include "target/cuda/target.h"

static bool is_narrow(const IrType *type) {
    return scalar_bits(type->scalar) < 32;
}

static bool is_compound(IrOp op) {
    return op == IR_SIGN || op == IR_CLAMP || op == IR_ANY || op == IR_ALL || op == IR_FRACTION ||
           op == IR_EXTRACT_DYNAMIC || op == IR_MULTIPLY_ADD || op == IR_SATURATE ||
           (op >= IR_MIX && op <= IR_DETERMINANT);
}

static bool needs_helper(const IrValue *instruction) {
    IrOp op = instruction->op;
    if (is_compound(op) || (op == IR_CONSTRUCT && printer_is_splat(instruction)))
        return true;
    if (!ir_has_trait(instruction, IR_TRAIT_EACH))
        return false;
    const IrType *type = instruction->operands[0]->type;
    if (type->kind == IR_TYPE_VECTOR || op == IR_CONVERT || op == IR_SELECT)
        return type->kind == IR_TYPE_VECTOR;
    if (op >= IR_COUNT_BITS && op <= IR_HIGHEST_BIT)
        return is_narrow(type);
    return type->scalar == SCALAR_F16 || (is_narrow(type) && !(op >= IR_EQUAL && op <= IR_GREATER_EQUAL));
}

static IrValue *by_component(IrBuilder *builder, const IrValue *model) {
    const IrType *type = model->type;
    IrValue **components = NEW_ARRAY(builder->module->arena, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        IrValue *operands[3];
        for (uint32_t j = 0; j < model->operand_count; j++)
            operands[j] = ir_extract(builder, model->operands[j], i);
        components[i] = ir_build(builder, model->op, type->element, 0, operands, model->operand_count);
    }
    return ir_construct(builder, type, components);
}

/* A float has more than twice a half's precision, so rounding twice gives what rounding once would. */
static IrValue *in_32_bits(IrBuilder *builder, const IrValue *model) {
    ScalarKind wide = scalar_kind_of(scalar_info[model->operands[0]->type->scalar].class, 32);
    if (model->op == IR_FUSED_MULTIPLY_ADD)
        wide = SCALAR_F64;
    else if (model->op == IR_MULTIPLY && wide == SCALAR_I32)
        wide = SCALAR_U32;
    IrValue *operands[3];
    for (uint32_t i = 0; i < model->operand_count; i++)
        operands[i] = ir_convert(builder, model->operands[i], wide);
    const IrType *type = model->type->scalar == SCALAR_BOOL ? model->type : ir_type_scalar(builder->module, wide);
    return ir_convert(builder, ir_build(builder, model->op, type, 0, operands, model->operand_count),
                      model->type->scalar);
}

/* The form that builds a vector from its components, where a splat would call this very function. */
static IrValue *spell_out_splat(IrBuilder *builder, const IrValue *model) {
    const IrType *type = model->type;
    IrValue **components = NEW_ARRAY(builder->module->arena, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        components[i] = model->operands[0];
    return ir_call_native(builder, type->count > 4 ? "$T{{$*}}" : "$T{$*}", 0, type, components, type->count);
}

static IrValue *expand(IrBuilder *builder, IrValue *model) {
    if (model->op == IR_CONSTRUCT)
        return spell_out_splat(builder, model);
    if (ir_has_trait(model, IR_TRAIT_EACH) && model->type->kind == IR_TYPE_VECTOR)
        return by_component(builder, model);
    if (is_compound(model->op))
        return expand_arithmetic(builder, model, NATIVE_INVERSE_SQRT);
    if (model->op >= IR_COUNT_BITS && model->op <= IR_HIGHEST_BIT)
        return expand_operation(builder, model);
    return in_32_bits(builder, model);
}

static void find_in_instruction(void *state, IrValue *instruction);

static IrFunction *build_function(Cuda *cuda, const IrValue *instruction, const char *name, uint16_t flags) {
    static const char *const parameter_names[] = {"a", "b", "c"};
    IrModule *module = cuda->module;
    NameTable *names = &module->context->names;
    IrFunction *function = ir_function_create(module, name_from(names, name), instruction->type, NO_LOCATION);
    module->functions.count--;
    uint32_t count = instruction->op == IR_CONSTRUCT ? 1 : instruction->operand_count;
    IrValue *model = ir_value_create(module, instruction->op, instruction->type, count);
    for (uint32_t i = 0; i < count && i < COUNT_OF(parameter_names); i++) {
        model->operands[i] = ir_add_parameter(module, &function->body, instruction->operands[i]->type);
        model->operands[i]->name = name_from(names, parameter_names[i]);
    }
    IrBuilder builder = {.module = module, .region = &function->body, .flags = flags};
    IrValue *result = expand(&builder, model);
    ir_terminate(&builder, IR_RETURN, NULL, &result, 1);
    run_pass_on_function(module, function, &remove_dead_code);
    ir_walk(&function->body, find_in_instruction, cuda);
    ARRAY_PUSH(module->arena, cuda->helper_order, function);
    return function;
}

/* The operators that keep their meaning when they are overloaded. */
static const char *operator_of(const IrValue *instruction) {
    static const char *const symbols[IR_OP_COUNT] = {
        [IR_NEGATE] = "-",  [IR_ADD] = "+",           [IR_SUBTRACT] = "-",    [IR_MULTIPLY] = "*",
        [IR_DIVIDE] = "/",  [IR_REMAINDER] = "%",     [IR_NOT] = "~",         [IR_AND] = "&",
        [IR_OR] = "|",      [IR_XOR] = "^",           [IR_SHIFT_LEFT] = "<<", [IR_SHIFT_RIGHT] = ">>",
        [IR_EQUAL] = "==",  [IR_NOT_EQUAL] = "!=",    [IR_LESS] = "<",        [IR_LESS_EQUAL] = "<=",
        [IR_GREATER] = ">", [IR_GREATER_EQUAL] = ">="};
    const IrType *type = instruction->operands[0]->type;
    bool is_class = type->kind == IR_TYPE_VECTOR || type->scalar == SCALAR_F16;
    return is_class && type->scalar != SCALAR_BOOL ? symbols[instruction->op] : NULL;
}

static const char *name_for(Arena *arena, const IrValue *instruction, bool is_precise) {
    Text name = {.arena = arena};
    text_append(&name, is_precise ? "precise_" : "");
    for (const char *letter = instruction->op == IR_CONSTRUCT ? "SPLAT" : ir_op_info[instruction->op].name; *letter;
         letter++)
        text_append_character(&name, to_lower(*letter));
    bool goes_by_result = instruction->op == IR_CONSTRUCT || instruction->op == IR_SELECT;
    const IrType *first = goes_by_result ? instruction->type : instruction->operands[0]->type;
    text_format(&name, "_%s", cuda_numeric_name(arena, first));
    if (instruction->op == IR_CONVERT)
        text_format(&name, "_to_%s", cuda_numeric_name(arena, instruction->type));
    if (instruction->op == IR_MATRIX_PRODUCT)
        text_format(&name, "_%s", cuda_numeric_name(arena, instruction->operands[1]->type));
    return text_string(&name);
}

static void find_in_instruction(void *state, IrValue *instruction) {
    Cuda *cuda = state;
    if (!needs_helper(instruction))
        return;
    Arena *arena = cuda->module->arena;
    bool is_precise = instruction->flags & IR_FLAG_PRECISE && scalar_is_float(instruction->type->scalar) &&
                      (instruction->op == IR_MULTIPLY || is_compound(instruction->op));
    const char *name = name_for(arena, instruction, is_precise);
    Name *key = name_from(&cuda->module->context->names, name);
    Helper *helper = map_get(&cuda->helpers_by_key, (uintptr_t)key);
    if (!helper) {
        const char *symbol = is_precise ? NULL : operator_of(instruction);
        helper = NEW(arena, Helper);
        helper->is_operator = symbol != NULL;
        helper->function = build_function(cuda, instruction, symbol ? format_string(arena, "operator%s", symbol) : name,
                                          is_precise ? IR_FLAG_PRECISE : 0);
        map_put(arena, &cuda->helpers_by_key, (uintptr_t)key, helper);
    }
    map_put(arena, &cuda->helpers, instruction->id, helper);
}

void cuda_find_helpers(Cuda *cuda) {
    ARRAY_EACH (i, cuda->module->functions)
        ir_walk(&cuda->module->functions.items[i]->body, find_in_instruction, cuda);
}

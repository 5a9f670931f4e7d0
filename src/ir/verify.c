#include "ir/verify.h"

#include "ir/walk.h"

/* What is known of a value at the place that the walk has reached. */
typedef struct Scope {
    bool was_defined, is_visible;
    uint32_t open_region; /* Of a control instruction that encloses the place: its index plus 1. */
    uint32_t depth;
} Scope;

typedef struct Verifier {
    const IrFunction *function;
    Scope *scopes;
    uint32_t depth, continuing_depth; /* The second is of the innermost loop that is in its continuing region. */
    const IrValue *culprit;
    const char *fault;
} Verifier;

static bool is_scalar_or_vector(const IrType *type) {
    return type->kind == IR_TYPE_SCALAR || type->kind == IR_TYPE_VECTOR;
}

static bool is_index(const IrType *type) {
    return type->kind == IR_TYPE_SCALAR && scalar_is_integer(type->scalar) && scalar_bits(type->scalar) == 32;
}

static bool points_to(const IrValue *pointer, const IrType *type) {
    return pointer->type->kind == IR_TYPE_POINTER && pointer->type->element == type;
}

static bool has_member(const IrType *composite, uint64_t index, const IrType *member) {
    return ir_type_is_composite(composite) && index < composite->count &&
           ir_type_member(composite, (uint32_t)index) == member;
}

static bool passes_values(const IrValue *sender, uint32_t first, IrValueList receivers) {
    if (sender->operand_count != first + receivers.count)
        return false;
    ARRAY_EACH (i, receivers)
        if (sender->operands[first + i]->type != receivers.items[i]->type)
            return false;
    return true;
}

static bool operands_have_type(const IrValue *instruction, uint32_t first, const IrType *type) {
    for (uint32_t i = first; i < instruction->operand_count; i++)
        if (instruction->operands[i]->type != type)
            return false;
    return true;
}

static bool is_componentwise_typed(const IrValue *instruction) {
    const IrType *type = instruction->type, *first = instruction->operands[0]->type;
    if (!is_scalar_or_vector(type) || !is_scalar_or_vector(first) || ir_type_width(type) != ir_type_width(first))
        return false;
    if (instruction->op == IR_SELECT)
        return first->scalar == SCALAR_BOOL && operands_have_type(instruction, 1, type);
    if (ir_op_info[instruction->op].folding >= NUMBER_EQUAL || instruction->op == IR_WAVE_ALL_EQUAL)
        return type->scalar == SCALAR_BOOL && operands_have_type(instruction, 0, first);
    return instruction->op == IR_CONVERT || instruction->op == IR_PACK_HALF || instruction->op == IR_UNPACK_HALF ||
           operands_have_type(instruction, 0, type);
}

static bool is_access_typed(const IrValue *access) {
    const IrType *pointer = access->operands[0]->type;
    const IrValue *index = access->operands[1];
    if (pointer->kind != IR_TYPE_POINTER || access->type->kind != IR_TYPE_POINTER || !is_index(index->type))
        return false;
    if (pointer->element->kind == IR_TYPE_STRUCT)
        return index->op == IR_CONSTANT && has_member(pointer->element, index->number, access->type->element);
    return ir_type_is_composite(pointer->element) && points_to(access, pointer->element->element);
}

static bool is_shuffle_typed(const IrValue *shuffle) {
    const IrType *left = shuffle->operands[0]->type, *right = shuffle->operands[1]->type, *type = shuffle->type;
    if (left->kind != IR_TYPE_VECTOR || right->kind != IR_TYPE_VECTOR || type->kind != IR_TYPE_VECTOR ||
        type->count > 4 || left->scalar != type->scalar || right->scalar != type->scalar)
        return false;
    for (uint32_t i = 0; i < type->count; i++)
        if ((uint8_t)(shuffle->immediate >> 8 * i) >= left->count + right->count)
            return false;
    return true;
}

static bool is_construct_typed(const IrValue *construct) {
    for (uint32_t i = 0; i < construct->operand_count; i++)
        if (!has_member(construct->type, i, construct->operands[i]->type))
            return false;
    return construct->operand_count == construct->type->count;
}

static uint32_t total_bits(const IrType *type) {
    return is_scalar_or_vector(type) && type->scalar != SCALAR_BOOL ? ir_type_width(type) * scalar_bits(type->scalar)
                                                                    : 0;
}

static bool is_subgroup_matrix(const IrType *type, MatrixUse use, uint32_t rows, uint32_t columns) {
    return type->kind == IR_TYPE_SUBGROUP_MATRIX && type->use == use && type->count == rows &&
           type->column_count == columns;
}

static bool is_subgroup_product_typed(const IrValue *product) {
    if (product->operand_count != 2 && product->operand_count != 3)
        return false;
    const IrType *type = product->type, *left = product->operands[0]->type;
    return is_subgroup_matrix(type, MATRIX_RESULT, type->count, type->column_count) &&
           is_subgroup_matrix(left, MATRIX_LEFT, type->count, left->column_count) &&
           is_subgroup_matrix(product->operands[1]->type, MATRIX_RIGHT, left->column_count, type->column_count) &&
           operands_have_type(product, 2, type);
}

static bool is_transfer_typed(const IrValue *transfer, const IrType *matrix) {
    const IrType *pointer = transfer->operands[0]->type;
    return matrix->kind == IR_TYPE_SUBGROUP_MATRIX && pointer->kind == IR_TYPE_POINTER &&
           pointer->element->kind == IR_TYPE_ARRAY && total_bits(pointer->element->element) &&
           is_index(transfer->operands[1]->type) && is_index(transfer->operands[2]->type) &&
           (transfer->immediate == ORDER_ROW_MAJOR || transfer->immediate == ORDER_COLUMN_MAJOR);
}

static bool takes_scalar_last(const IrValue *instruction) {
    return instruction->type->kind == IR_TYPE_SUBGROUP_MATRIX &&
           operands_have_type(instruction, instruction->operand_count - 1, instruction->type->element);
}

static bool is_typed(const IrValue *instruction) {
    const IrType *type = instruction->type;
    IrValue *const *operands = instruction->operands;
    switch (instruction->op) {
    case IR_VARIABLE: return type->kind == IR_TYPE_POINTER;
    case IR_ACCESS: return is_access_typed(instruction);
    case IR_LOAD: return points_to(operands[0], type);
    case IR_STORE: return points_to(operands[0], operands[1]->type);
    case IR_ATOMIC:
    case IR_COMPARE_EXCHANGE: return points_to(operands[0], type) && operands_have_type(instruction, 1, type);
    case IR_CONSTRUCT: return is_construct_typed(instruction);
    case IR_EXTRACT: return has_member(operands[0]->type, instruction->immediate, type);
    case IR_INSERT: return operands[0]->type == type && has_member(type, instruction->immediate, operands[1]->type);
    case IR_SHUFFLE: return is_shuffle_typed(instruction);
    case IR_EXTRACT_DYNAMIC: return has_member(operands[0]->type, 0, type) && is_index(operands[1]->type);
    case IR_INSERT_DYNAMIC:
        return operands[0]->type == type && is_index(operands[1]->type) && has_member(type, 0, operands[2]->type);
    case IR_BITCAST: return total_bits(type) && total_bits(type) == total_bits(operands[0]->type);
    case IR_DETACH:
    case IR_PRECISE:
    case IR_NON_UNIFORM:
    case IR_CROSS:
    case IR_NORMALIZE:
    case IR_REFLECT:
    case IR_FACE_FORWARD: return operands_have_type(instruction, 0, type);
    case IR_DOT:
    case IR_ANY:
    case IR_ALL: return has_member(operands[0]->type, 0, type) && operands_have_type(instruction, 0, operands[0]->type);
    case IR_SUBGROUP_MATRIX_SPLAT: return takes_scalar_last(instruction);
    case IR_SUBGROUP_MATRIX_LOAD: return is_transfer_typed(instruction, type);
    case IR_SUBGROUP_MATRIX_STORE: return is_transfer_typed(instruction, operands[3]->type);
    case IR_SUBGROUP_MATRIX_PRODUCT: return is_subgroup_product_typed(instruction);
    case IR_SUBGROUP_MATRIX_ADD:
    case IR_SUBGROUP_MATRIX_SUBTRACT:
    case IR_SUBGROUP_MATRIX_SCALE: return operands[0]->type == type && takes_scalar_last(instruction);
    case IR_CALL:
        return type == instruction->callee->result &&
               passes_values(instruction, 0, instruction->callee->body.parameters);
    default: return !ir_has_trait(instruction, IR_TRAIT_EACH) || is_componentwise_typed(instruction);
    }
}

static const char *find_control_fault(const IrValue *control) {
    uint32_t count = control->control->region_count, defaults = 0;
    if (control->op != IR_SWITCH && count != (control->op == IR_BLOCK ? 1 : 2))
        return "has the wrong number of regions";
    if (control->op == IR_IF) {
        const IrType *condition = control->operands[0]->type;
        return condition->kind == IR_TYPE_SCALAR && condition->scalar == SCALAR_BOOL ? NULL : "needs a bool";
    }
    if (control->op != IR_SWITCH)
        return passes_values(control, 0, ir_region(control, 0)->parameters) ? NULL : "does not match its parameters";
    for (uint32_t i = 0; i < count; i++) {
        defaults += ir_region(control, i)->is_default;
        if (!passes_values(control, 1, ir_region(control, i)->parameters))
            return "does not match a case's parameters";
    }
    return defaults == 1 ? NULL : "needs exactly one default";
}

static const char *find_jump_fault(const Verifier *verifier, const IrValue *jump) {
    const IrValue *target = jump->target;
    if (!target || !verifier->scopes[target->id].open_region)
        return "is outside its target";
    const Scope *scope = &verifier->scopes[target->id];
    uint32_t region = scope->open_region - 1;
    bool is_direct = scope->depth == verifier->depth;
    if (jump->op != IR_REPEAT && scope->depth <= verifier->continuing_depth)
        return "leaves a continuing region";
    IrValueList receivers = target->control->results;
    if (jump->op == IR_CONTINUE && target->op == IR_LOOP && region == IR_BODY)
        receivers = ir_region(target, IR_CONTINUING)->parameters;
    else if (jump->op == IR_REPEAT && target->op == IR_LOOP && region == IR_CONTINUING && is_direct)
        receivers = ir_region(target, IR_BODY)->parameters;
    else if (jump->op == IR_FALLTHROUGH && target->op == IR_SWITCH && is_direct &&
             region + 1 < target->control->region_count)
        receivers = ir_region(target, region + 1)->parameters;
    else if (jump->op != IR_EXIT)
        return "is in the wrong region";
    return passes_values(jump, 0, receivers) ? NULL : "does not carry what its target takes";
}

static const char *find_operand_fault(const Verifier *verifier, const IrValue *instruction) {
    int expected = ir_op_info[instruction->op].operand_count;
    if (expected != IR_ANY_COUNT && instruction->operand_count != (uint32_t)expected)
        return "has the wrong number of operands";
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const IrValue *operand = instruction->operands[i];
        if (!operand)
            return "lacks an operand";
        if (operand->replacement)
            return "uses a value that was replaced";
        if (ir_is_local(operand) && !verifier->scopes[operand->id].is_visible)
            return "uses a value that is out of scope";
    }
    return NULL;
}

static const char *find_fault(const Verifier *verifier, const IrValue *instruction) {
    if (instruction->op <= IR_RESULT || verifier->scopes[instruction->id].was_defined)
        return "does not belong in the region";
    if (ir_has_trait(instruction, IR_TRAIT_ENDS) != !instruction->next)
        return instruction->next ? "is followed by more" : "ends a region without being a terminator";
    const char *fault = find_operand_fault(verifier, instruction);
    if (fault)
        return fault;
    if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
        return find_control_fault(instruction);
    if (ir_is_jump(instruction))
        return find_jump_fault(verifier, instruction);
    if (instruction->op == IR_RETURN) {
        const IrType *result = verifier->function->result;
        bool fits =
            instruction->operand_count == (result->kind != IR_TYPE_VOID) && operands_have_type(instruction, 0, result);
        return fits ? NULL : "does not match the function's result";
    }
    return is_typed(instruction) ? NULL : "has the wrong types";
}

static void set_visible(Verifier *verifier, IrValueList values, bool is_visible) {
    ARRAY_EACH (i, values)
        verifier->scopes[values.items[i]->id].is_visible = is_visible;
}

static void verify_region(Verifier *verifier, const IrRegion *region);

static void verify_regions(Verifier *verifier, const IrValue *control) {
    Scope *scope = &verifier->scopes[control->id];
    uint32_t outer_continuing_depth = verifier->continuing_depth;
    scope->depth = ++verifier->depth;
    for (uint32_t i = 0; i < control->control->region_count && !verifier->fault; i++) {
        scope->open_region = i + 1;
        verifier->culprit = control;
        if (control->op == IR_LOOP && i == IR_CONTINUING) {
            verifier->continuing_depth = scope->depth;
            set_visible(verifier, ir_region(control, IR_BODY)->parameters, true);
        }
        verify_region(verifier, ir_region(control, i));
    }
    set_visible(verifier, ir_region(control, 0)->parameters, false);
    set_visible(verifier, control->control->results, true);
    scope->open_region = 0;
    verifier->depth--;
    verifier->continuing_depth = outer_continuing_depth;
}

static void verify_region(Verifier *verifier, const IrRegion *region) {
    if (!region->first || region->last->next)
        verifier->fault = "has a region without an end";
    set_visible(verifier, region->parameters, true);
    IR_EACH (instruction, region) {
        if (verifier->fault)
            return;
        verifier->culprit = instruction;
        verifier->fault = find_fault(verifier, instruction);
        verifier->scopes[instruction->id] = (Scope){.was_defined = true, .is_visible = true};
        if (!verifier->fault && ir_has_trait(instruction, IR_TRAIT_CONTROL))
            verify_regions(verifier, instruction);
    }
    set_visible(verifier, region->parameters, false);
    IR_EACH (instruction, region) {
        verifier->scopes[instruction->id].is_visible = false;
        if (ir_has_trait(instruction, IR_TRAIT_CONTROL))
            set_visible(verifier, instruction->control->results, false);
    }
}

bool ir_verify(const IrModule *module, const char *producer) {
    Context *context = module->context;
    ArenaMark mark = arena_mark(&context->scratch);
    Verifier verifier = {.scopes = NEW_ARRAY(&context->scratch, Scope, module->value_count)};
    for (uint32_t i = 0; i < module->functions.count && !verifier.fault; i++) {
        verifier.function = module->functions.items[i];
        verifier.culprit = NULL;
        if (!verifier.function->is_imported)
            verify_region(&verifier, &verifier.function->body);
    }
    arena_rewind(&context->scratch, mark);
    if (!verifier.fault)
        return true;
    const IrValue *culprit = verifier.culprit;
    const IrFunction *function = verifier.function;
    report_error(context, culprit ? culprit->location : function->location, "invalid IR after %s: %s in '%s' %s",
                 producer, culprit ? ir_op_info[culprit->op].name : "the body",
                 function->name ? function->name->text : "", verifier.fault);
    return false;
}
